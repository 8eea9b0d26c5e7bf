"""The certificate of `--lan`, as OpenSSL judges it."""

import ssl
from datetime import UTC, datetime, timedelta

import httpx2
import pytest
from asn1crypto import pem, x509

from tallycam.api import certificate, lan
from tallycam.api.guard import Access

NOW = datetime.now(UTC)
APPLES_LIMIT = timedelta(days=825)


def parsed(content):
    return x509.Certificate.load(list(pem.unarmor(content, multiple=True))[1][2])


def keep(home, content):
    (home / "lan").mkdir(parents=True)
    (home / "lan" / "certificate.pem").write_bytes(content)


def test_a_client_that_trusts_it_connects_with_every_check_on(serve, home):
    server = serve("--lan")
    trusting = ssl.create_default_context(cafile=home / "lan" / "certificate.pem")
    trusting.verify_flags |= ssl.VERIFY_X509_STRICT | 0x4000  # and check its own signature
    for host in ("127.0.0.1", "localhost"):
        answer = httpx2.get(f"https://{host}:{server.port}/", verify=trusting, trust_env=False)
        assert answer.status_code == 401


@pytest.mark.parametrize("now", [NOW, NOW.replace(year=2048, month=6, day=1)])
def test_it_meets_apples_rules(now):
    own = parsed(certificate.issue(["localhost", "192.168.1.20"], now))
    assert own.not_valid_before < now < own.not_valid_after < own.not_valid_before + APPLES_LIMIT
    assert own.extended_key_usage_value.native == ["server_auth"]
    assert (own.valid_domains, own.valid_ips) == (["localhost"], ["192.168.1.20"])
    assert own.hash_algo == "sha256"


@pytest.mark.parametrize(("age", "kept"), [(0, True), (700, True), (800, False), (-9, False)])
def test_it_is_kept_until_near_its_end(age, kept, home):
    keep(home, before := certificate.issue(["localhost"], NOW - timedelta(days=age)))
    assert (lan.certificate(Access()).read_bytes() == before) == kept


def test_one_that_lasts_a_thousand_years_is_replaced(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "LIFETIME", timedelta(days=365_000))
        keep(home, certificate.issue(["localhost"], datetime(2000, 1, 1, tzinfo=UTC)))
    assert parsed(lan.certificate(Access()).read_bytes()).not_valid_after < NOW + APPLES_LIMIT


@pytest.mark.parametrize("content", [b"", b"\xff\0", pem.armor("CERTIFICATE", b"\x30\x03abc")])
def test_a_damaged_one_is_replaced(content, home):
    keep(home, content)
    assert parsed(lan.certificate(Access()).read_bytes()).not_valid_after > NOW
