"""The security headers that responses carry."""

from flask import Flask, Response, request

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src {reach}; "
    "manifest-src 'self'; form-action {reach}; base-uri 'none'; frame-ancestors 'none'"
)
_OWN_SITE_ONLY = _POLICY.format(reach="'self'")


def install(app: Flask) -> None:
    app.after_request(_add_headers)


def also_reaching(source: str) -> dict[str, str]:
    """Return the header for a page that fetches from another origin, and posts to it."""
    return {"Content-Security-Policy": _POLICY.format(reach=f"'self' {source}")}


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    # A policy governs pages and workers. On our styles, scripts and icons it would only be more bytes.
    if request.endpoint != "static" or response.mimetype == "text/html":
        response.headers.setdefault("Content-Security-Policy", _OWN_SITE_ONLY)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
