"""The docs' fenced examples work, in a folder that holds the files they speak of."""

import re
import subprocess

import pytest

from docs.manual import CHECKOUT, PAGES, examples, kind_of


def cases(language):
    found = examples(language)
    return pytest.mark.parametrize("text", found.values(), ids=found)


@cases("python")
def test_python(text, folder, server, api, capsys):
    names = {}
    exec(text.replace("localhost:8000", f"localhost:{server.port}"), names)
    assert capsys.readouterr().out or names["result"]["status"] == "finished"


def script_of(text):
    """Without the commands that have tests of their own."""
    return "\n".join(line for line in text.splitlines() if not kind_of(line))


@pytest.mark.parametrize("place", [k for k, text in examples("sh").items() if script_of(text)])
def test_shell(place, folder, shared, presenter):
    """On a shared server, which asks more of a script than one that is not."""
    script = script_of(examples("sh")[place]).replace(":8000", f":{shared.port}")
    strict_curl = 'curl() { command curl --fail-with-body --noproxy "*" "$@"; }\n'
    subprocess.run(["bash", "-euo", "pipefail", "-c", strict_curl + script], check=True)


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
