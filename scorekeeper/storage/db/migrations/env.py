"""Alembic runs this for every Flask-Migrate command, the upgrade at start-up among them."""

from alembic import context
from flask import current_app

from scorekeeper.storage.db.connection import db
from scorekeeper.storage.db.migrate import migrating

with migrating(context.config.attributes["before_upgrade"]) as connection:
    options = current_app.extensions["migrate"].configure_args
    context.configure(connection=connection, target_metadata=db.metadata, **options)
    context.run_migrations()
