"""The `valuescope` command."""

import json
import os
import subprocess

import httpx
import pytest
from typer.testing import CliRunner

from server.conversation import VALUESCOPE, WALK, strict
from serving import free_port
from valuescope.cli import app


def run_file(path, content):
    path.write_bytes(content)
    return CliRunner().invoke(app, ["run", str(path)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_run_prints_progress_on_stderr_and_only_json_on_stdout(tmp_path, encoding):
    result = run_file(tmp_path / "spec.json", json.dumps(WALK).encode(encoding))
    assert result.exit_code == 0
    assert strict(result.stdout)["episodes"] == 300
    assert "100%" in result.stderr
    assert "finished after" in result.stderr


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is not JSON"),
        (b'{"seed": 1,}', "line 1"),
        (b"\x89PNG\r\n", "is not JSON"),
        (b"[]", "dictionary"),
        (json.dumps(WALK | {"seed": -1}).encode(), "seed: "),
    ],
)
def test_run_explains_a_bad_file(tmp_path, content, complaint):
    result = run_file(tmp_path / "spec.json", content)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_run_explains_a_missing_file():
    result = CliRunner().invoke(app, ["run", "absent.json"])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "absent.json" in result.stderr


def test_serve_reads_its_options_from_the_environment(tmp_path):
    port, data = free_port(), tmp_path / "new" / "data"
    options = {"PORT": port, "DATA_DIR": data, "ROOT_PATH": "rl", "NO_BROWSER": 1}
    options["TOKEN"] = "a&b"
    options["ALLOW_HOST"] = "one.example two.example"
    env = os.environ | {f"VALUESCOPE_{name}": str(value) for name, value in options.items()}
    with subprocess.Popen([*VALUESCOPE, "serve"], env=env, stdout=subprocess.PIPE) as process:
        try:
            assert b"shared" in process.stdout.readline()
            assert f"http://localhost:{port}/rl/#token=a%26b" in process.stdout.readline().decode()
            url = f"http://127.0.0.1:{port}/rl/api/health"
            assert httpx.get(url, headers={"Host": "two.example"}, trust_env=False).is_success
            assert (data / "server.log").exists()
        finally:
            process.terminate()
