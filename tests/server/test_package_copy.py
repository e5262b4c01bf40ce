"""A copy of the package that is edited, read-only, or without its page."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import valuescope
from server.conversation import VALUESCOPE, WALK, strict

NO_LONGER_RANDOM = """

@inline
def uniform(rng: Stream) -> float:
    return 0.75


@inline
def below(rng: Stream, n: int) -> int:
    return n - 1
"""


@pytest.fixture
def env(tmp_path):
    """An environment that imports the copy in `tmp_path`, and has that folder as its home."""
    left_out = shutil.ignore_patterns("static", "__pycache__")
    shutil.copytree(Path(valuescope.__file__).parent, tmp_path / "valuescope", ignore=left_out)
    unset = ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "XDG_DATA_HOME", "VALUESCOPE_DATA_DIR")
    return dict.fromkeys(unset, "") | {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path)}


def episode_lengths(command, env):
    output = subprocess.check_output(
        [*command, "run", "-"], input=json.dumps(WALK), text=True, env=os.environ | env
    )
    return set(strict(output)["curves"]["episode_steps"]["y"])


def test_an_edit_to_a_helper_in_another_file_takes_effect(tmp_path, env):
    assert len(episode_lengths(VALUESCOPE, env)) > 1
    assert list(tmp_path.rglob("*.nbc")), "the first run should have warmed the cache"
    with (tmp_path / "valuescope/native/random.py").open("a") as helper:
        helper.write(NO_LONGER_RANDOM)
    assert len(episode_lengths(VALUESCOPE, env)) == 1


def test_a_read_only_package_and_home_still_run_and_serve(tmp_path, env, start_server):
    # Root ignores permissions unless it gives up that privilege.
    unprivileged = (
        ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    )
    command, before = [*unprivileged, *VALUESCOPE], set(tmp_path.rglob("*"))
    subprocess.run(["chmod", "-R", "a-w", tmp_path], check=True)
    assert len(episode_lengths(command, env)) > 1
    server = start_server(command=command, env=env, compiled=False)
    assert "Nothing will be stored" in server.output()
    assert set(tmp_path.rglob("*")) == before


def test_without_a_built_page_its_paths_are_not_found(env, start_server):
    with start_server(env=env, compiled=False).client() as api:
        assert {api.get(path).status_code for path in ("/", "/docs", "/assets/a.js")} == {404}
