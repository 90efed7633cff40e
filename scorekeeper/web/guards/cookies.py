"""Our cookies, the session, and the CSRF check that rests on it."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from flask import Flask, Response, after_this_request, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect

from ..services import services

COOKIE_LIFE = timedelta(days=400)  # The most that browsers allow.


def install(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="scorekeeper_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        WTF_CSRF_TIME_LIMIT=None,  # A game lasts longer than the default hour.
        WTF_CSRF_SSL_STRICT=False,  # It needs a Referer, and these pages send none.
    )
    app.session_interface = _Sessions()
    CSRFProtect(app)


def https() -> bool:
    """Return whether the browser uses https.

    A proxy need not say so. So with an https `PUBLIC_URL` it does, unless the request names the server's own port.
    """
    public = urlsplit(services().settings.public_url or "")
    if request.is_secure or public.scheme != "https":
        return request.is_secure
    return request.host == public.netloc or not request.host.endswith(f":{services().listening.port}")


def set_cookie(name: str, value: str) -> None:
    @after_this_request
    def add(response: Response) -> Response:
        response.set_cookie(name, value, max_age=COOKIE_LIFE, secure=https(), httponly=True, samesite="Lax")
        return response


class _Sessions(SecureCookieSessionInterface):
    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        """Outlive a restart of the browser, through which a page with a round may stay open."""
        return datetime.now(UTC) + app.permanent_session_lifetime

    def get_cookie_secure(self, app: Flask) -> bool:
        return https()
