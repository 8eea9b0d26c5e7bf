import pytest
from fastapi.testclient import TestClient

from tallycam.api.app import create_app
from tests.api.serving import Served


@pytest.fixture
def client():
    with TestClient(create_app(), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def serve():
    """Starts servers, and checks at the end that none of them logged an error."""
    started = []

    def start(*flags):
        started.append(Served(*flags))
        return started[-1]

    yield start
    assert "Traceback" not in "".join(served.kill() for served in started)
