"""The addresses by which a phone may reach this machine."""

import re

import ifaddr

_NOT_THE_LAN = re.compile(
    r"^(br-|docker|lxc|lxd|tailscale|tap|tun|utun|vboxnet|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|tap-|tunnel|virtualbox|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
"""The adapters of virtual machines and VPNs: by their names on Linux and macOS, and their descriptions on Windows."""


def public_hosts(host: str) -> list[str]:
    """For a server that listens on `host`. The likeliest comes first, and there is always one."""
    if host not in ("0.0.0.0", "::", ""):
        return [f"[{host}]" if ":" in host else host]
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: bool(_NOT_THE_LAN.search(adapter.nice_name)))
    addresses = (ip.ip for adapter in adapters for ip in adapter.ips)
    return [ip for ip in addresses if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))] or ["127.0.0.1"]


def public_host(host: str) -> str:
    return public_hosts(host)[0]
