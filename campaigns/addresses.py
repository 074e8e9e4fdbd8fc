"""Links that work on someone else's device."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

EVERY_INTERFACE = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def home_network_address() -> str | None:
    """This computer's address as a phone on the same network would most likely reach it."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.startswith("192.168."), ip)
        for adapter in ifaddr.get_adapters()
        for ip in (each.ip for each in adapter.ips)
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    return min(found)[-1] if found else None


def own_link(request: HttpRequest, route: str, *args: str) -> str:
    """A full address for the one who asks."""
    path = reverse(route, args=args)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def shared_link(request: HttpRequest, route: str, *args: str) -> str:
    """A GM who works at 127.0.0.1 must not hand that address to a phone."""
    link = own_link(request, route, *args)
    listening_widely = settings.LISTEN_HOST in EVERY_INTERFACE and not settings.PUBLIC_URL
    if listening_widely and is_local(link) and (address := home_network_address()):
        return origin(address, urlsplit(link).port or 80) + urlsplit(link).path
    return link


def is_local(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    return host in ("localhost", "::1", *EVERY_INTERFACE) or host.startswith("127.")
