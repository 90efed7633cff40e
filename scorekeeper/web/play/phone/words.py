"""Serves the translated words that the scripts show."""

from flask import Blueprint, Response, abort, request, url_for

from ...common import assets, i18n
from . import script_words

blueprint = Blueprint("words", __name__)


@blueprint.get("/words/<key:code>")
def catalog(code: str) -> Response:
    if code not in i18n.LANGUAGES:
        abort(404)
    return assets.cacheable(script_words.catalog(code, "offline" in request.args), "application/json")


@blueprint.app_template_global()
def words_url(offline: bool = False) -> str:
    """Return the words' address, which changes with them. Entering a round needs none of the `offline` ones."""
    code = i18n.language()
    return url_for("words.catalog", code=code, v=script_words.version(code), offline=1 if offline else None)
