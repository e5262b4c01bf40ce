"""A real server in its own process, on a loopback port."""

import os
import socket
import subprocess
import sys
import tempfile
import time

import httpx


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=120):
    """The first true result of `condition`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


class Server:
    def __init__(
        self,
        *arguments,
        port=None,
        env=None,
        command=None,
        typed=None,
        compiled=True,
        data=None,
        **popen,
    ):
        """Returns once the server answers and, if `compiled`, has all its kernels.

        `command` stands in for `valuescope`, and `typed` for the whole command line.
        """
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._data = tempfile.TemporaryDirectory()
        command = command or [sys.executable, "-m", "valuescope"]
        settings = {"PORT": self.port, "NO_BROWSER": 1, "DATA_DIR": data or self._data.name}
        variables = {f"VALUESCOPE_{name}": str(value) for name, value in settings.items()}
        self.process = subprocess.Popen(
            typed or [*command, "serve", *arguments],
            stdout=self._log,
            stderr=subprocess.STDOUT,
            env=os.environ | variables | (env or {}),
            **popen,
        )
        try:
            eventually(lambda: self._answers(compiled), seconds=300)
        except BaseException:
            self.stop()
            raise

    def _answers(self, compiled):
        assert self.process.poll() is None, self.output()
        try:
            with self.client() as client:
                return client.get("/api/health").json()["ready"] or not compiled
        except httpx.TransportError:
            return False

    def client(self):
        """It drops an idle connection well before uvicorn does, which could cross a request."""
        limits = httpx.Limits(keepalive_expiry=1)
        return httpx.Client(
            base_url=self.url, timeout=120, limits=limits, trust_env=False, verify=False
        )

    def output(self):
        """With no seek: the server writes at the same offset, and would overwrite its log."""
        log = self._log.fileno()
        return os.pread(log, os.fstat(log).st_size, 0).decode(errors="replace")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self._data.cleanup()
