"""What every response tells the browser to refuse."""

from flask import Flask, Response, request

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def install(app: Flask) -> None:
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    # The page's policies govern its scripts, styles, pictures and words, and a poll's answer is no page.
    if response.mimetype not in ("text/javascript", "text/css"):
        response.headers.add("X-Content-Type-Options", "nosniff")
    own_file = request.endpoint in ("static", "words.catalog") and response.mimetype != "text/html"
    if not own_file and response.mimetype not in ("text/javascript", "text/plain"):
        response.headers.add("Referrer-Policy", "no-referrer")
        response.headers.add("Content-Security-Policy", _POLICY)
    if request.endpoint != "static":
        response.headers.setdefault("Cache-Control", "no-store")
    return response
