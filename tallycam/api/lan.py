"""What `--lan` needs: this machine's addresses, a token and a certificate.

The token and the certificate are kept, so that a phone goes on after the server restarts.
"""

import secrets
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr

from tallycam.api.certificate import is_current, issue
from tallycam.api.guard import LOOPBACK_HOSTS, Access
from tallycam.errors import TallycamError
from tallycam.home import data_folder

TOKEN_BYTES = 16
# Home routers hand out the first two; the third is more often a container bridge.
LIKELIEST_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def addresses() -> list[str]:
    """This machine's addresses, the likeliest to be on the home network first.

    They come from the system's list of interfaces, so no packet is sent.
    """
    own = {
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    }
    reachable = [ip for ip in own if not ip.is_loopback and not ip.is_link_local]
    reachable.sort(key=lambda ip: ([ip not in network for network in LIKELIEST_NETWORKS], ip))
    return [str(ip) for ip in reachable]


def access(own_addresses: list[str], port: int) -> Access:
    path = _kept("token", lambda: secrets.token_hex(TOKEN_BYTES).encode())
    token = path.read_text("ascii", "replace").strip()
    if len(token) < 2 * TOKEN_BYTES or not token.isalnum():
        raise TallycamError("{path} is damaged; delete it to get a new one", path=path)
    invitation = f"https://{own_addresses[0]}:{port}/?token={token}" if own_addresses else None
    return Access(LOOPBACK_HOSTS.union(own_addresses), token, invitation)


def certificate(access: Access) -> Path:
    """A key and its certificate. Each new one makes every browser warn again."""
    now = datetime.now(UTC)
    return _kept("certificate.pem", lambda: issue(access.hosts, now), partial(is_current, now=now))


def _kept(
    name: str, make: Callable[[], bytes], will_do: Callable[[bytes], bool] = lambda content: True
) -> Path:
    """A file that only its owner can read, made on first use and when it will no longer do."""
    path = data_folder() / "lan" / name
    try:
        if not (path.exists() and will_do(path.read_bytes())):
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
                draft.write(make())
            Path(draft.name).replace(path)
    except OSError as error:
        raise TallycamError(
            "cannot write {path}: {cause}", path=path, cause=error.strerror
        ) from error
    return path
