"""What stands between a request and a view: keys, tickets, cookies, headers and limits."""

from flask import Flask

from . import cookies, headers, host, key_format, limits


def install(app: Flask) -> None:
    limits.install(app)  # Before the CSRF check, which reads the form.
    cookies.install(app)
    headers.install(app)
    key_format.install(app)
    host.install(app)
