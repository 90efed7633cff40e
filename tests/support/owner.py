from scorekeeper.storage import tables


def owner_link(app):
    with app.extensions["scorekeeper"].store.reading() as connection:
        return f"/owner/{tables.owner_key(connection)}"
