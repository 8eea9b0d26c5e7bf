"""A self-signed certificate that phones accept once their warning is passed.

Apple refuses one that lacks the server's names, does not say that it is for a server, or lasts
over 825 days: https://support.apple.com/103769.

`ecdsa` does not hide its timing, so it signs only once, before anybody is answered. Each connection
is then OpenSSL's work.
"""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from ipaddress import ip_address

from asn1crypto import keys, pem, x509
from ecdsa import NIST256p, SigningKey
from ecdsa.util import sigencode_der

LIFETIME = timedelta(days=820)
NOTICE = timedelta(days=30)  # One that ends sooner is replaced, so that none ends in mid-game.
CLOCK_ERROR = timedelta(days=1)

_SERIAL_BITS = 127
_ALGORITHM = {"algorithm": "sha256_ecdsa"}


def issue(hosts: Iterable[str], now: datetime) -> bytes:
    """A new key and its certificate, as PEM."""
    key = SigningKey.generate(NIST256p, hashfunc=hashlib.sha256)
    name = x509.Name.build({"organization_name": "tallycam", "common_name": "tallycam"})
    start = now.replace(microsecond=0) - CLOCK_ERROR
    extensions = {
        "basic_constraints": {"ca": False},
        "extended_key_usage": ["server_auth"],
        "subject_alt_name": [_general_name(host) for host in sorted(hosts)],
    }
    claims = x509.TbsCertificate(
        {
            "version": "v3",
            "serial_number": 1 + secrets.randbits(_SERIAL_BITS),
            "signature": _ALGORITHM,
            "issuer": name,
            "validity": {"not_before": _time(start), "not_after": _time(start + LIFETIME)},
            "subject": name,
            "subject_public_key_info": keys.PublicKeyInfo.load(key.verifying_key.to_der()),
            "extensions": [{"extn_id": id_, "extn_value": it} for id_, it in extensions.items()],
        }
    )
    signed = x509.Certificate(
        {
            "tbs_certificate": claims,
            "signature_algorithm": _ALGORITHM,
            "signature_value": key.sign_deterministic(claims.dump(), sigencode=sigencode_der),
        }
    )
    return bytes(key.to_pem() + pem.armor("CERTIFICATE", signed.dump()))


def is_current(content: bytes, now: datetime) -> bool:
    """Whether this PEM's certificate can be read, has a lawful lifetime and has enough left."""
    try:
        blocks = pem.unarmor(content, multiple=True)
        own = x509.Certificate.load(next(der for kind, _, der in blocks if kind == "CERTIFICATE"))
        start, end = own.not_valid_before, own.not_valid_after
    except (StopIteration, ValueError):
        return False
    return bool(start <= now <= end - NOTICE and end - start <= LIFETIME)


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.GeneralName("ip_address", str(ip_address(host)))
    except ValueError:
        return x509.GeneralName("dns_name", host)


def _time(moment: datetime) -> x509.Time:
    return x509.Time("utc_time" if moment.year < 2050 else "general_time", moment)  # RFC 5280
