"""Links that work on someone else's device."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from campaigns.core.models import ChosenAddress
from campaigns.storage.database import transacting
from rules.engine import Malformed

EVERY_INTERFACE = ("0.0.0.0", "::")
NOWHERE = ("192.0.2.1", 9)
"""Reserved for documentation, so no machine has it and only the default route leads there."""
# Parts of adapters' names.
TUNNELS = ("tun", "tap", "wg", "ppp", "vpn", "wireguard", "tailscale")
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtual")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def choices() -> list[Address]:
    """This computer's addresses, beginning with the one that links carry.

    There are none where the operator has settled the matter, with a public address or `--host`.
    """
    if settings.PUBLIC_URL or settings.LISTEN_HOST not in EVERY_INTERFACE:
        return []
    chosen, routed = ChosenAddress.objects.values_list("ip", flat=True).first(), _routed_address()

    def rank(address: Address) -> tuple[bool, ...]:
        name = address.adapter.lower()
        return (
            address.ip != chosen,
            # A VPN takes the default route for itself, and a phone at home is not on it.
            any(part in name for part in TUNNELS),
            address.ip != routed,
            any(part in name for part in VIRTUAL),
            not address.ip.startswith("192.168."),
        )

    found = [
        Address(ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in (each.ip for each in adapter.ips)
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    return sorted(found, key=rank)


def choose(ip: str) -> None:
    """Use this address in every shared link, for as long as the computer has it."""
    if ip not in (possible := [each.ip for each in choices()]):
        raise Malformed(
            f"Links cannot carry that address. Choices: {', '.join(possible) or 'none'}."
        )
    with transacting():
        ChosenAddress.objects.update_or_create(id=1, defaults={"ip": ip})


def home_network_address() -> str | None:
    """This computer's address as a phone on the same network would most likely reach it."""
    return next((each.ip for each in choices()), None)


def own_link(request: HttpRequest, route: str, *args: str) -> str:
    """An absolute URL that works for whoever sent the request."""
    path = reverse(route, args=args)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def shared_link(request: HttpRequest, route: str, *args: str) -> str:
    link = own_link(request, route, *args)
    if is_from_this_computer(request) and (address := home_network_address()):
        return origin(address, urlsplit(link).port or 80) + urlsplit(link).path
    return link


def is_from_this_computer(request: HttpRequest) -> bool:
    """Whether the browser runs on the server, so that its address may be no use to a phone."""
    link = request.build_absolute_uri("/")
    return is_local(link) or urlsplit(link).hostname == request.META.get("REMOTE_ADDR")


def is_local(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    return host in ("localhost", "::1", *EVERY_INTERFACE) or host.startswith("127.")


def _routed_address() -> str | None:
    """Connecting a UDP socket sends nothing. It only has the system pick a route and a source."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(NOWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None
