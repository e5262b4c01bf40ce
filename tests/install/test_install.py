"""Installed outside the checkout, the package serves its page and finishes a run.

The builds use a copy of the sources, and the dependencies of the environment under test.
"""

import re
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path

import pytest

from server.conversation import WALK, ended, launch

CHECKOUT = Path(__file__).parents[2]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def build(kind, source, folder):
    run(sys.executable, "-m", "build", "--no-isolation", kind, "--outdir", folder, source)
    (built,) = folder.iterdir()
    return built


@pytest.fixture
def source(tmp_path):
    """The unpacked sdist."""
    with tarfile.open(build("--sdist", CHECKOUT, tmp_path / "sdist")) as sdist:
        assert not [name for name in sdist.getnames() if re.search("/(node_modules|static)/", name)]
        sdist.extractall(tmp_path / "source", filter="data")
    (folder,) = (tmp_path / "source").iterdir()
    return folder


@pytest.fixture
def scripts(tmp_path):
    """The bin folder of a new environment, which sees our dependencies but not our checkout."""
    venv.create(tmp_path / "venv", symlinks=True)
    (packages,) = (tmp_path / "venv").glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return tmp_path / "venv/bin"


def install(scripts, target, **options):
    flags = ["--no-deps", "--no-build-isolation", "--no-cache-dir", "--ignore-installed"]
    run(scripts / "python", "-m", "pip", "install", *flags, target, **options)


def assert_works(start_server, scripts):
    env = {"PATH": str(scripts), "NUMBA_CACHE_DIR": str(scripts.parent / "kernels")}
    server = start_server(command=[scripts / "valuescope"], env=env, cwd=scripts, compiled=False)
    with server.client() as api:
        script = re.search(r'src="\.(/assets/[^"]+\.js)"', api.get("/").text)[1]
        assert api.get(script).status_code == api.get("/docs").status_code == 200
        assert ended(api, launch(api, WALK))["status"] == "finished"


def test_from_a_git_url_and_from_its_wheel_with_no_node(tmp_path, source, scripts, start_server):
    """pip installs a git URL by building its wheel, so one build serves for both."""
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *arguments)
    flags = [
        "--no-deps",
        "--no-build-isolation",
        "--no-cache-dir",
        "--wheel-dir",
        tmp_path / "wheel",
    ]
    run(scripts / "python", "-m", "pip", "wheel", *flags, f"git+{source.as_uri()}")
    (wheel,) = (tmp_path / "wheel").iterdir()
    install(scripts, wheel, env={"PATH": str(scripts)})
    assert_works(start_server, scripts)
