"""Installed outside the checkout, the package serves its page and finishes a run.

The commands are the docs' own. They use a copy of the sources, and in place of an index the
dependencies of the environment under test.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path

import pytest

from docs.manual import CHECKOUT, commands
from server.conversation import WALK, ended, launch

OFFLINE = ["--no-index", "--no-build-isolation", "--no-cache-dir"]
(FROM_GIT,) = (line for line in commands("pip") if "git+URL" in line)
(TO_WHEEL,) = (line for line in commands("pip") if line.startswith("pip wheel"))
(FROM_WHEEL,) = (line for line in commands("pip") if ".whl" in line)
FROM_CLONE = [line for line in commands("pip") if line not in (FROM_GIT, TO_WHEEL, FROM_WHEEL)]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def environment(folder):
    """The bin folder of a new environment, which sees our dependencies but not Valuescope."""
    venv.create(folder, symlinks=True)
    (packages,), borrowed = folder.glob("lib/*/site-packages"), folder / "borrowed"
    borrowed.mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "valuescope" not in entry.name:
            (borrowed / entry.name).symlink_to(entry)
    (packages / "borrowed.pth").write_text(str(borrowed))
    return folder / "bin"


def pip(scripts, line, **options):
    run(scripts / "python", "-m", *shlex.split(line), *OFFLINE, **options)


def without_node(scripts):
    return {"PATH": str(scripts), "HATCH_BUILD_NO_HOOKS": "true"}


def page_in(scripts):
    (page,) = scripts.parent.glob("lib/*/site-packages/valuescope/static/index.html")
    return page.parent


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The sdist as a repository. Installing from its URL builds the page, which it then keeps."""
    folder = tmp_path_factory.mktemp("install")
    run(sys.executable, "-m", "build", "--no-isolation", "--sdist", "--outdir", folder, CHECKOUT)
    with tarfile.open(*folder.iterdir()) as sdist:
        assert not [name for name in sdist.getnames() if re.search("/(node_modules|static)/", name)]
        sdist.extractall(folder / "source", filter="data")
    (source,) = (folder / "source").iterdir()
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *arguments)
    scripts = environment(folder / "venv")
    pip(scripts, FROM_GIT.replace("URL", source.as_uri()), cwd=folder)
    shutil.copytree(page_in(scripts), source / "backend/valuescope/static")
    return source


@pytest.fixture
def scripts(tmp_path):
    return environment(tmp_path / "venv")


def assert_works(start_server, scripts):
    env = {"PATH": str(scripts), "NUMBA_CACHE_DIR": str(scripts.parent / "kernels")}
    server = start_server(command=[scripts / "valuescope"], env=env, cwd=scripts, compiled=False)
    with server.client() as api:
        script = re.search(r'src="\.(/assets/[^"]+\.js)"', api.get("/").text)[1]
        assert api.get(script).status_code == api.get("/docs").status_code == 200
        assert ended(api, launch(api, WALK))["status"] == "finished"


def test_a_wheel_works_with_no_node(clone, scripts, start_server):
    pip(scripts, TO_WHEEL, cwd=clone, env=without_node(scripts))
    (wheel,) = clone.glob(FROM_WHEEL.split()[-1])
    pip(scripts, re.sub(r"\S+$", wheel.name, FROM_WHEEL), cwd=clone, env={"PATH": str(scripts)})
    assert_works(start_server, scripts)


@pytest.mark.parametrize("line", FROM_CLONE)
def test_from_a_clone(line, clone, scripts):
    """With the page that is built already. pip only warns of an extra that does not exist."""
    log = scripts.parent / "pip.log"
    pip(scripts, line, cwd=clone, env=without_node(scripts) | {"PIP_LOG": str(log)})
    assert "does not provide the extra" not in log.read_text()
    assert page_in(scripts)
    assert os.access(scripts / "valuescope", os.X_OK)
