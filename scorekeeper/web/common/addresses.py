"""Links that work from another phone."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from scorekeeper import network

from ..services import services


@dataclass(frozen=True)
class Sharing:
    """Where a page's links lead."""

    origin: str
    host: str
    choices: list[str]
    """This machine's addresses to choose from. Empty if the links use some other host."""

    @property
    def unreachable(self) -> bool:
        return network.only_this_machine(self.host)

    def link(self, path: str) -> str:
        return self.origin + path


def sharing() -> Sharing:
    """Choose the origin for shared links. `?address=` picks another, since nothing tells which the phones can reach."""
    public = services().settings.public_url
    if public:
        return Sharing(public, "", [])
    here, choices = urlsplit(request.host_url), services().listening.reachable()
    host, asked = here.hostname or "", request.args.get("address", "")
    if host not in choices and not (choices and network.only_this_machine(host)):
        return Sharing(f"{here.scheme}://{here.netloc}", host, [])
    host = next(each for each in (asked, host, choices[0]) if each in choices)
    return Sharing(network.url(here.scheme, host, here.port), host, choices)


def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
