"""The scripts' words."""

from flask import Blueprint, Response, abort, url_for

from .. import assets
from ..display import i18n, script_words

blueprint = Blueprint("words", __name__)


@blueprint.get("/words/<key:code>")
def catalog(code: str) -> Response:
    if code not in i18n.LANGUAGES:
        abort(404)
    return assets.lasting(script_words.catalog(code), "application/json")


@blueprint.app_template_global()
def words_url() -> str:
    """It changes with the words, so that a browser can keep them."""
    return url_for("words.catalog", code=i18n.language(), v=script_words.version(i18n.language()))
