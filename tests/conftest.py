import os

# Every kernel that the tests run, in this process or in a server, checks its array bounds.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# The tests already use every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from serving import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server():
    running = Server()
    yield running
    running.stop()
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def api(server):
    """A client of the shared server. The runs that a test leaves are deleted."""
    with server.client() as client:
        yield client
        for run in client.get("/api/runs").json():
            client.delete(f"/api/runs/{run['id']}")


@pytest.fixture
def start_server():
    started = []

    def start(*arguments, **options):
        started.append(Server(*arguments, **options))
        return started[-1]

    yield start
    for running in started:
        running.stop()
