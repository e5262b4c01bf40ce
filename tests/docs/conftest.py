import json
import os
import sys
from pathlib import Path

import pytest

import valuescope
from docs.manual import CHECKOUT, examples
from server.conversation import STUDY


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A reader's shell: the environment is active, and the files that the docs name are here."""
    (spec,), (log,) = examples("json", "api").values(), examples("csv").values()
    (tmp_path / "spec.json").write_text(spec)
    (tmp_path / "log.csv").write_text(log)
    (tmp_path / "sweep.json").write_text(json.dumps(STUDY))
    for name in ("backend", "frontend", "benchmarks", "Makefile"):
        (tmp_path / name).symlink_to(CHECKOUT / name)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    valuescope.run(json.loads(spec)).save(tmp_path / "homework.json")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    return tmp_path
