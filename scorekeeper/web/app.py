"""Assembles the Flask app."""

from collections.abc import Mapping
from typing import Any

from flask import Flask
from flask_compress import Compress
from jinja2 import StrictUndefined

from ..network import Listening
from ..settings import TEMPLATES, Settings
from ..storage.db import data_dir
from ..storage.db.connection import database_url
from ..storage.db.startup import OpenDatabase
from . import assets, guards
from .display import i18n, templating
from .services import Services
from .views import BLUEPRINTS, errors


def build(config: Mapping[str, Any]) -> Flask:
    settings = Settings.read(config)
    database_url(settings)  # A wrong setting is refused before any folder is made.
    data_dir.prepare(settings.data_dir)
    app = Flask("scorekeeper", template_folder=TEMPLATES, static_folder=None, instance_path=str(settings.data_dir))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.config.update(
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_ALGORITHM_STREAMING=["deflate"],
    )
    i18n.install(app)
    guards.install(app)
    app.config.update(config)
    app.secret_key = settings.secret_key or data_dir.secret(settings.data_dir)
    app.extensions["scorekeeper"] = Services(
        settings, OpenDatabase(app, settings), config.get("LISTENING", Listening())
    )
    app.json.ensure_ascii = False  # type: ignore[attr-defined]
    Compress(app)
    assets.install(app)
    templating.install(app)
    errors.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app


def close(app: Flask) -> None:
    """Finish the day's backup, and let go of the database and its folder."""
    app.extensions["scorekeeper"].database.close()
