import os
from contextlib import ExitStack

# Every kernel that the tests run, in this process or in a server, checks its array bounds.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# The tests already use every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from server.conversation import TOKEN, bearer
from serving import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def _serve(*arguments):
    running = Server(*arguments)
    yield running
    running.stop()
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="session")
def server():
    yield from _serve()


@pytest.fixture(scope="module")
def shared():
    """A server that is open to a class, though only on loopback.

    Each file has its own, as no request takes back a stage, its votes or a spent allowance.
    """
    yield from _serve("--share", "--host", "127.0.0.1", "--token", TOKEN)


def _clear(client):
    for kind in ("studies", "runs", "datasets"):
        for item in client.get(f"/api/{kind}").json():
            client.delete(f"/api/{kind}/{item['id']}")


@pytest.fixture
def api(server):
    """A client of the tests' common server. It starts with nothing that an earlier test left."""
    with server.client() as client:
        _clear(client)
        yield client
        _clear(client)


@pytest.fixture
def presenter(shared):
    with shared.client() as client:
        client.headers.update(bearer(TOKEN))
        _clear(client)
        yield client
        _clear(client)


@pytest.fixture
def visitor(shared, presenter):
    """Makes clients that each keep their own cookies."""
    with ExitStack() as clients:
        yield lambda: clients.enter_context(shared.client())


def _starter():
    started = []

    def start(*arguments, **options):
        started.append(Server(*arguments, **options))
        return started[-1]

    yield start
    for running in started:
        running.stop()


start_server = pytest.fixture(_starter, name="start_server")
start_lasting_server = pytest.fixture(_starter, name="start_lasting_server", scope="module")
