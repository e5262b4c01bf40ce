"""Where the server listens, and whether that opens it to other people."""

import ipaddress
import socket
from collections.abc import Sequence
from dataclasses import dataclass

import psutil

from valuescope.api.guard import LOOPBACK

_EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vEthernet")


@dataclass(frozen=True)
class Network:
    """The options of `valuescope serve` that have these names."""

    host: str | None
    port: int
    root_path: str
    allow_host: Sequence[str]
    share: bool
    token: str | None
    published_on_loopback: bool

    @property
    def listens_on(self) -> str:
        return self.host or ("0.0.0.0" if self.share else "127.0.0.1")

    @property
    def prefix(self) -> str:
        return f"/{self.root_path.strip('/')}".rstrip("/")

    @property
    def is_shared(self) -> bool:
        """Whatever lets other machines in turns it on, so that none finds the server unguarded."""
        exposed = self.listens_on not in LOOPBACK and not self.published_on_loopback
        return bool(self.share or self.token or self.allow_host or exposed)

    @property
    def host_names(self) -> Sequence[str] | None:
        """Under a name of its own, another website could only be one more visitor."""
        return None if self.is_shared and not self.allow_host else self.allow_host

    def page_at(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.prefix}/"

    @property
    def own_page(self) -> str:
        is_local = self.listens_on in (*_EVERY_ADDRESS, "127.0.0.1")
        return self.page_at("localhost" if is_local else self.listens_on)

    def addresses(self) -> list[str]:
        """This machine's on the networks that it listens to, the likeliest first."""
        if self.listens_on not in _EVERY_ADDRESS:
            return [] if self.listens_on in LOOPBACK else [self.listens_on]
        states, found = psutil.net_if_stats(), []
        for name, entries in psutil.net_if_addrs().items():
            for entry in entries:
                if entry.family == socket.AF_INET and name in states and states[name].isup:
                    address = ipaddress.ip_address(entry.address)
                    if not (address.is_loopback or address.is_link_local):
                        found.append((name.startswith(_VIRTUAL), entry.address))
        return [address for _, address in sorted(found)]
