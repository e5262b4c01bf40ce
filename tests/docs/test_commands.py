"""The docs' single commands work as typed. Those of pip are in tests/install."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import valuescope
from docs.manual import CHECKOUT, commands, inline_code
from server.conversation import STUDY, answer, ended, strict
from valuescope.cli import app

BLANKS = {"run FILE": "run spec.json", "study FILE": "study sweep.json", "figure N": "figure 11.2"}
FROM_A_FILE = {
    "environment": {"kind": "dataset"},
    "approximator": {"kind": "tree"},
    "algorithm": {"kind": "fitted_q"},
}
# The other tests are using the environment and the page, so make must leave both alone.
MAKE = "make --old-file .venv/installed --old-file backend/valuescope/static/index.html"


def each(kind):
    return pytest.mark.parametrize("line", commands(kind))


def output(*command, **env):
    return subprocess.check_output(command, text=True, env=os.environ | env)


def invoke(line):
    result = CliRunner().invoke(app, shlex.split(line)[1:])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(autouse=True)
def _outside_make(monkeypatch):
    """`make test ARGS=...` passes its options and variables on to any make below it."""
    for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "ARGS", "PYTHON"):
        monkeypatch.delenv(name, raising=False)


@each(None)
def test_command(line, folder):
    for blank, filled in BLANKS.items():
        line = line.replace(blank, filled)
    if "--dataset" in line:
        (folder / "spec.json").write_text(json.dumps(FROM_A_FILE))
    if line.startswith("valuescope "):
        invoke(line)
    else:
        assert line == "source .venv/bin/activate", "give this command a kind in docs/manual.py"
        output("bash", "-ec", f"PATH=/usr/bin:/bin; {line}; type valuescope")


@each("call")
def test_call(line, folder):
    spec = FROM_A_FILE | {"algorithm": {"kind": "fitted_q", "data": {"dataset": "log.csv"}}}
    names = {"valuescope": valuescope, "result": valuescope.run(spec), "spec": spec}
    eval(line, names | {"study": STUDY, "states": [[0.45, 0.04]], "path": "saved"})


@each("serve")
def test_serve(line, folder, start_server):
    """On loopback, whatever it shares, and on a free port."""
    shutil.copytree("backend/valuescope/lessons/first", "week3")
    typed, env = shlex.split(re.sub("^make", MAKE, line)), {"VALUESCOPE_HOST": "127.0.0.1"}
    server = start_server(typed=typed, env=env, compiled=False)
    with server.client() as api:
        assert answer(api.get("/api/health"))["shared"] == ("--share" in line)
        assert ("#token=" in server.output()) == ("--share" in line)
        assert answer(api.get("/api/lessons"))
        assert api.get("/").status_code == 200


@pytest.fixture(scope="module")
def scheduler():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    options["memory_limit"] = 0  # the worker would count what earlier tests left in this process
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options) as cluster:
        yield cluster


@each("cluster")
def test_on_a_cluster(line, folder, scheduler, start_server):
    line = re.sub(r"tcp://\S+", scheduler.scheduler_address, line)
    (worker,) = scheduler.workers.values()
    before = worker.state.executed_count
    if line.startswith("valuescope serve"):
        with start_server(typed=shlex.split(line), compiled=False).client() as api:
            study = answer(api.post("/api/studies", json=STUDY), 201)
            findings = ended(api, f"/api/studies/{study['id']}")
    else:
        findings = strict(invoke(line))
    assert findings["done"] == STUDY["seeds"]
    assert worker.state.executed_count > before


@each("make")
def test_make_has_the_target_and_uses_the_variables(line):
    """A dry run, as most would start the tests again, rewrite the pins or take a fixed port."""
    words = shlex.split(line)
    recipe = output(*words, "--dry-run", "--always-make", "--silent", "--directory", CHECKOUT)
    assert recipe.strip()
    for assignment in (word for word in words if "=" in word):
        assert assignment.partition("=")[2] in recipe


@each("pytest")
def test_pytest_is_given_tests_of_this_suite(line):
    for path in line.split()[1:]:
        assert path.startswith("tests/")
        assert (CHECKOUT / path).exists()


@pytest.fixture(scope="module")
def compose():
    for client in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(client[0]):
            asked = subprocess.run([*client, "version", "--short"], capture_output=True, text=True)
            if asked.returncode == 0 and not asked.stdout.startswith("1."):
                return client
    pytest.skip("Compose 2 or later is not installed")


@each("compose")
def test_compose_reaches_the_network_only_with_keys(line, compose, monkeypatch):
    """`config` in place of `up`, which needs an engine."""
    monkeypatch.chdir(CHECKOUT)
    *options, action = line.split()[2:]
    assert action in ("up", "config")
    services = json.loads(output(*compose, *options, "config", "--format", "json"))["services"]
    server = services.pop("valuescope")
    (port,), settings, is_shared = server["ports"], server["environment"], "share" in line
    assert port.get("host_ip") == (None if is_shared else "127.0.0.1")
    assert json.loads(settings["VALUESCOPE_PUBLISHED_ON_LOOPBACK"]) != is_shared
    assert json.loads(settings.get("VALUESCOPE_SHARE", "false")) == is_shared
    assert set(services) == ({"scheduler", "worker"} if "cluster" in line else set())
    assert not any("ports" in service for service in services.values())


def test_the_benchmarks_have_their_groups_and_one_case_runs(folder):
    """All of them take an hour."""
    lines = [line.split() for line in commands("benchmarks")]
    words = re.findall(r"[\w-]+", output(*lines[0][:3], "--help", COLUMNS="400"))
    assert {word for line in lines for word in line[3:]} <= set(words)
    assert "ONLY=regex" in inline_code()
    (row,) = output(*lines[0][:3], "wide", ONLY="^td, aggregation$").splitlines()
    assert row.startswith("| td, aggregation |")


def test_every_option_exists_and_those_of_serve_are_all_listed():
    known = {
        name: {option for parameter in command.params for option in parameter.opts}
        for name, command in get_command(app).commands.items()
    }
    benchmarks = (CHECKOUT / "benchmarks/__main__.py").read_text()
    for option in {code.split()[0] for code in inline_code() if re.match(r"--\w", code)}:
        is_ours = any(option in options for options in known.values())
        assert is_ours or f"{option[2:].replace('-', '_')}: Annotated" in benchmarks, option
    listed = re.findall(r"^\| `(--[\w-]+)`", (CHECKOUT / "docs/hosting.md").read_text(), re.M)
    assert set(listed) == known["serve"]
