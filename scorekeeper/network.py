"""This machine's addresses, and at which of them the server listens."""

import ipaddress
import re
import socket
from typing import NamedTuple

import ifaddr

_VIRTUAL = (
    *(
        "docker",
        "br-",
        "veth",
        "virbr",
        "lxdbr",
        "lxcbr",
        "incusbr",
        "podman",
        "cni",
        "bridge",
        "vmnet",
        "vbox",
        "vnic",
    ),
    *("tun", "utun", "tap", "tailscale", "wg", "zt"),
)
_EVERYWHERE = {"0.0.0.0": "localhost", "": "localhost", "::": "::1"}
"""The hosts that stand for all of the machine's addresses, each with the one to open on the machine itself."""
_VIRTUAL_ON_WINDOWS = ("virtual", "vpn", "hyper-v")


def network_addresses(version: int) -> list[str]:
    """The likeliest home network first. No packet is sent."""
    found = set()
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        for each in adapter.ips:
            address = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.version == version and not (address.is_loopback or address.is_link_local):
                found.add((virtual, not str(address).startswith("192.168."), not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def local_name() -> str | None:
    """Return the name for which the system answers on its own network, or None if its host name cannot be one."""
    label = socket.gethostname().lower().partition(".")[0]
    return f"{label}.local" if re.fullmatch("(?!-)[a-z0-9-]{1,63}(?<!-)", label) else None


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def only_this_machine(host: str) -> bool:
    """Whether another device would get nowhere with this name."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def url(scheme: str, host: str, port: int | None) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


class Listening(NamedTuple):
    host: str = "0.0.0.0"
    port: int | None = None
    """Unknown under another WSGI server."""

    @property
    def own_host(self) -> str:
        return _EVERYWHERE.get(self.host, self.host)

    def reachable(self) -> list[str]:
        """The hosts at which other devices can connect."""
        if self.host in _EVERYWHERE:
            return network_addresses(6 if self.host == "::" else 4)
        return [] if only_this_machine(self.host) else [self.host]

    def url(self, host: str) -> str:
        return url("http", host, self.port)
