"""This computer's addresses in the home network."""

import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

from mackenzie_table.running.errors import PhoneError

LOOPBACK = "127.0.0.1"
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""Private ranges, the commonest first. No other address is chosen by default: it may be open to the internet."""
_VIRTUAL_ADAPTER = re.compile(r"docker|br-|bridge1\d\d|veth|virbr|vbox|virtual|vmnet|vmware|tun|tap|wg|vpn", re.I)
"""Parts of the names of adapters that a phone cannot reach. A VPN's is among them, though it has the default route."""
_LINUX_ROUTES = Path("/proc/net/route")
_DEFAULT_ON_LINUX = re.compile(r"^\S+\s+0{8}\s+([0-9A-F]{8})\s", re.MULTILINE)
_DEFAULT_IN_NETSTAT = re.compile(r"^\s*(?:default|0\.0\.0\.0\s+0\.0\.0\.0)\s+(\d+(?:\.\d+){3})\s", re.MULTILINE)
"""As macOS and Windows print it."""
_NETSTAT_TIMEOUT = 2.0


@dataclass(frozen=True)
class ListenAddress:
    host: str | None = None
    port: int | None = None
    """None stands for the usual port, and 0 for any free one."""

    @classmethod
    def read(cls, written: str) -> "ListenAddress":
        host, colon, port = written.strip().rpartition(":")
        if not (colon and port.isascii() and port.isdecimal() and len(port) < 6 and int(port) < 65536):
            raise PhoneError('"{written}" should be HOST:PORT, with a port up to 65535', written=written[:60])
        return cls(host.strip("[]") or None, int(port))


def home_addresses() -> list[str]:
    """This computer's private IPv4 addresses. The one that a phone is likeliest to reach comes first."""
    import ifaddr

    ranked, routers = [], _routers()
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        for address, prefix in ((each.ip, each.network_prefix) for each in adapter.ips if isinstance(each.ip, str)):
            own_network = IPv4Network((address, prefix), strict=False)
            lacks_router = not any(router in own_network for router in routers)
            ranks = [rank for rank, network in enumerate(_HOME_NETWORKS) if IPv4Address(address) in network]
            ranked += [(is_virtual, lacks_router, rank, address) for rank in ranks]
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def _routers() -> list[IPv4Address]:
    """Where the default routes lead, by the system's own table. Nothing is sent to find out."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        if sys.platform == "linux":
            written = _DEFAULT_ON_LINUX.findall(_LINUX_ROUTES.read_text(errors="replace"))
            return [IPv4Address(int(each, 16).to_bytes(4, sys.byteorder)) for each in written]
        table = subprocess.run(
            ["netstat", "-rn"], stdin=subprocess.DEVNULL, capture_output=True, timeout=_NETSTAT_TIMEOUT
        )
        return [IPv4Address(each) for each in _DEFAULT_IN_NETSTAT.findall(table.stdout.decode(errors="replace"))]
    return []
