"""Announcing a hall by mDNS, and finding one. An announcement proves nothing, and holds no secret.

zeroconf is loaded and run on other threads, since a table's event loop keeps the relay's lease.
"""

import asyncio
import contextlib
import ipaddress
import logging
import time
from typing import TYPE_CHECKING

import ifaddr
from typing_extensions import TypedDict

if TYPE_CHECKING:
    from zeroconf import Zeroconf

log = logging.getLogger(__name__)

SERVICE = "_buzzboard._tcp.local."
MAX_HALLS = 20
MAX_ADDRESSES = 8


class FoundHall(TypedDict):
    hall_id: str
    name: str
    addresses: list[str]
    """Each is "host:port". Addresses on this machine's own networks come first."""


def _without_traceback(record: logging.LogRecord) -> bool:
    """zeroconf logs a traceback whenever a network goes down, which is normal."""
    record.exc_info = None
    return True


logging.getLogger("zeroconf").addFilter(_without_traceback)


def can_discover(host: str) -> bool:
    """`host` is the address that a service's socket is bound to."""
    address = ipaddress.ip_address(host)
    return address.version == 4 and not address.is_loopback


def _interfaces(host: str) -> list[ipaddress.IPv4Interface]:
    """The interfaces on which another machine can reach a service that is bound to `host`."""
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    every = (ipaddress.IPv4Interface(f"{ip.ip}/{ip.network_prefix}") for ip in ips)
    return [it for it in every if not it.ip.is_loopback and host in ("0.0.0.0", str(it.ip))]


async def find_halls(host: str, listen_s: float) -> list[FoundHall]:
    return await asyncio.to_thread(_browse, host, listen_s) if can_discover(host) else []


def _browse(host: str, listen_s: float) -> list[FoundHall]:
    if not (interfaces := _interfaces(host)):
        return []
    from zeroconf import Error, IPVersion, ServiceBrowser, ServiceInfo, Zeroconf

    def is_far(address: str) -> bool:
        return not any(ipaddress.ip_address(address) in it.network for it in interfaces)

    names: set[str] = set()
    halls: list[FoundHall] = []
    try:
        with Zeroconf([str(it.ip) for it in interfaces]) as zeroconf:
            with ServiceBrowser(zeroconf, SERVICE, handlers=[lambda name, **_: names.add(name)]):
                time.sleep(listen_s)
            for name in sorted(names)[:MAX_HALLS]:
                with contextlib.suppress(Error):
                    if (info := ServiceInfo(SERVICE, name)).request(zeroconf, timeout=300):
                        near_first = sorted(info.parsed_addresses(IPVersion.V4Only), key=is_far)[:MAX_ADDRESSES]
                        hall_id, title = ((info.decoded_properties.get(key) or "")[:80] for key in ("id", "name"))
                        addresses = [f"{address}:{info.port}" for address in near_first if info.port]
                        halls.append({"hall_id": hall_id, "name": title, "addresses": addresses})
    except (OSError, Error) as error:
        log.warning("Cannot look for halls: %r", error)
    return [hall for hall in halls if hall["addresses"]]


async def announce(host: str, port: int, hall_id: str, name: str, check_every_s: float) -> None:
    """Announce the hall until canceled, starting again whenever the machine's addresses change."""
    while can_discover(host):
        interfaces = _interfaces(host)
        addresses = [str(it.ip) for it in interfaces]
        zeroconf = await asyncio.to_thread(_register, addresses, port, hall_id, name) if addresses else None
        try:
            while True:
                await asyncio.sleep(check_every_s)
                if _interfaces(host) != interfaces or not zeroconf:
                    break
        finally:
            if zeroconf:
                await asyncio.to_thread(zeroconf.close)
    await asyncio.Event().wait()


def _register(addresses: list[str], port: int, hall_id: str, name: str) -> "Zeroconf | None":
    from zeroconf import Error, ServiceInfo, Zeroconf

    label, properties = f"buzzboard-{hall_id[:12]}", {"id": hall_id, "name": name}
    info = ServiceInfo(
        SERVICE, f"{label}.{SERVICE}", port, properties=properties, server=f"{label}.local.", parsed_addresses=addresses
    )
    try:
        with contextlib.ExitStack() as stack:
            zeroconf = stack.enter_context(Zeroconf(addresses))
            zeroconf.register_service(info, cooperating_responders=True)  # The name is random, so it needs no probing.
            stack.pop_all()
            return zeroconf
    except (OSError, Error) as error:
        log.warning("The hall cannot be announced, so type its address at each table: %r", error)
        return None
