"""What the docs tell people to type works, in a folder that holds the files they speak of."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import valuescope
from docs.manual import CHECKOUT, PAGES, examples
from server.conversation import STUDY, answer

RUN_ELSEWHERE = {
    "make ": "it is what runs these tests",
    "pip install ": "tests/install",
    "docker ": "it needs an engine: see docs/hosting.md",
    "valuescope study sweep.json --dask": "tests/studies, on a real cluster",
    "valuescope serve --share --host": "tests/browser/test_proxy.py, behind nginx",
    ".venv/bin/python examples/": "tests/server/test_batch.py",
    ".venv/bin/python -m benchmarks": "it takes an hour",
}


def cases(language):
    found = examples(language)
    return pytest.mark.parametrize("text", found.values(), ids=found)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (spec,), (log,) = examples("json", "api").values(), examples("csv").values()
    (tmp_path / "spec.json").write_text(spec)
    (tmp_path / "log.csv").write_text(log)
    (tmp_path / "sweep.json").write_text(json.dumps(STUDY))
    (tmp_path / "backend").symlink_to(CHECKOUT / "backend")
    valuescope.run(json.loads(spec)).save(tmp_path / "homework.json")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@cases("python")
def test_python(text, folder, server, api, capsys):
    names = {}
    exec(text.replace("localhost:8000", f"localhost:{server.port}"), names)
    assert capsys.readouterr().out or names["result"]["status"] == "finished"


@cases("sh")
def test_shell(text, folder, shared, presenter, start_server):
    """On a shared server, which asks more of a script than one that is not."""
    lines = [line for line in text.splitlines() if not line.startswith(tuple(RUN_ELSEWHERE))]
    serving = [line for line in lines if line.startswith("valuescope serve")]
    script = "\n".join(line for line in lines if line not in serving)
    script = 'curl() { command curl --fail-with-body --noproxy "*" "$@"; }\n' + script
    subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace(":8000", f":{shared.port}")],
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"},
        check=True,
    )
    for line in serving:
        with start_server(*shlex.split(line, comments=True)[2:], compiled=False).client() as api:
            assert answer(api.get("/api/lessons"))


def test_the_lesson_and_the_knobs_in_the_teaching_guide(folder):
    from valuescope.lessons.library import load

    lesson, knobs = examples("yaml", "teaching").values()
    car = (CHECKOUT / "backend/valuescope/lessons/first/car.yaml").read_text()
    (week := folder / "week3").mkdir()
    (week / "lesson.yaml").write_text(lesson)
    (week / "my-scene.yaml").write_text(re.sub(r"^knobs:.*?\n\n", knobs, car, flags=re.M | re.S))
    assert "features" in load(week).scenes["my-scene"].settings()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text())
    ):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", file.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
