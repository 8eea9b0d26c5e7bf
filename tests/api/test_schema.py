"""Schemathesis, in this process: no input may crash a route or get an undocumented answer."""

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tallycam.api.app import create_app
from tests.api.tables import Seat

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]

# A good request to the demo starts a film, which the browser tests watch.
schema = schemathesis.openapi.from_dict(create_app().openapi()).exclude(path="/api/demo")
schema.config.phases.coverage.enabled = False


@pytest.fixture
def tables(client):
    """One of each kind, as most routes have nothing to do without."""
    Seat.at_new(client, "lucky", settings={"screen": "a"})
    Seat.at_new(client, "allegra").change("PUT", "/draft", json={"round": 1})


@schema.parametrize()
@settings(
    max_examples=8,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_any_input_gets_a_documented_answer(case, client, tables):
    if "table" in (case.path_parameters or {}):
        case.path_parameters["table"] = 2 if "draft" in case.path or "cards" in case.path else 1
    # Schemathesis writes its requests for `requests`, which here only encodes them.
    sent = requests.Request(**case.as_transport_kwargs(base_url="http://localhost")).prepare()
    response = client.request(sent.method, sent.url, headers=sent.headers, content=sent.body)
    case.validate_response(response, checks=CHECKS)
