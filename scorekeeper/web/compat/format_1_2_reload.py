"""Makes an open page of format 1 or 2 reload itself after an upgrade.

Its script fetches the page again at every change, and copies the `data-live` parts from it. Today's parts need today's
script, so `games/board.html` puts a refresh into one of them when such a script asks.
"""

from flask import request


def is_old_script() -> bool:
    """Return whether such a script sent this request. Today's scripts and a browser's own requests name a type."""
    return request.headers.get("Accept") == "*/*" and request.user_agent.string.startswith("Mozilla/")
