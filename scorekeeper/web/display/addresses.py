"""Links that work from another phone."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import request
from markupsafe import Markup

from ..services import services

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg", "zt")
_VIRTUAL_ON_WINDOWS = ("virtual", "vpn", "hyper-v")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest home network first. No packet is sent."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        for address in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not str(address).startswith("192.168."), not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def only_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def shared_link(path: str) -> str:
    public = services().settings.public_url
    if public:
        return public + path
    here = urlsplit(request.host_url)
    if only_this_machine(here.hostname or "") or here.hostname == "0.0.0.0":
        for address in network_addresses()[:1]:
            return f"{here.scheme}://{address}{f':{here.port}' if here.port else ''}{path}"
    return f"{here.scheme}://{here.netloc}{path}"


def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
