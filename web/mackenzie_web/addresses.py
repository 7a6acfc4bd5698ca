"""This computer's addresses in the home network."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

from mackenzie_table.running.errors import PhoneError

LOOPBACK = "127.0.0.1"
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""Private ranges, the commonest first. No other address is chosen by default: it may be open to the internet."""
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "tap", "wg", "vpn")
"""Parts of the names of adapters that a phone cannot reach."""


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

    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(part in adapter.nice_name.lower() for part in _VIRTUAL_ADAPTERS)
        for address in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            ranks = [rank for rank, network in enumerate(_HOME_NETWORKS) if IPv4Address(address) in network]
            ranked += [(is_virtual, rank, address) for rank in ranks]
    return list(dict.fromkeys(address for _, _, address in sorted(ranked)))
