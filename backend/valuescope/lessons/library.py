"""Reads lessons. Each is a folder with a `lesson.yaml`, and a file for each of its scenes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import Field, ValidationError

from valuescope.lessons.knobs import Setting
from valuescope.lessons.parts import Name, Part, Text
from valuescope.lessons.scene import Scene
from valuescope.runs.spec import Spec, parse, within
from valuescope.settings import SpecError, require

BUILT_IN = Path(__file__).parent
INDEX = "lesson.yaml"
_PAGES = ("workbench", "run", "history", "study", "figures")
_Model = TypeVar("_Model", bound=Part)


class LessonError(ValueError):
    """A mistake in a lesson, with its file and field."""


class Lesson(Part):
    title: Text
    summary: str = ""
    scenes: list[Name] = Field(min_length=1)
    """In order. Each is a file beside this one, without `.yaml`, or a scene of another lesson."""


@dataclass(frozen=True)
class Library:
    lessons: dict[str, Lesson] = field(default_factory=dict)
    scenes: dict[str, Scene] = field(default_factory=dict)


class _Loader(yaml.CSafeLoader):
    """Reads 2e-5 as a number, and `on`, `off`, `yes` and `no` as words, as YAML 1.2 does."""

    yaml_implicit_resolvers = {
        first: [
            (tag, form) for tag, form in forms if not tag.endswith("bool") or first in set("tTfF")
        ]
        for first, forms in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^-?\d+(\.\d*)?e[-+]?\d+$"), list("-0123456789")
)


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LessonError(f"{file}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise LessonError(f"{file}: line {line}: {error.problem}") from None
    except (yaml.YAMLError, SpecError) as error:
        raise LessonError(f"{file}: {error}") from None


def _as_written(error: Mapping[str, Any], written: Any) -> SpecError:
    """Pydantic puts the kind of each view and knob in the path, where the file has no such key."""
    path = []
    for key in error["loc"]:
        if isinstance(written, dict) and key == written.get("kind") and key not in written:
            continue
        path.append(key)
        if isinstance(written, dict):
            written = written.get(key)
        elif isinstance(written, list) and key in range(len(written)):
            written = written[key]
    return SpecError.from_pydantic({**error, "loc": path})


def _read(file: Path, model: type[_Model]) -> _Model:
    written = yaml.load(file.read_bytes(), _Loader)
    try:
        return model.model_validate(written)
    except ValidationError as error:
        raise _as_written(error.errors()[0], written) from None


def _parse_runs(scene: Scene, **turned: Setting) -> None:
    for i, spec in enumerate(scene.specs(**turned)):
        with within(f"runs.{i}.spec"):
            parse(spec, model=Spec)


def check_runs(scene: Scene) -> None:
    """Parses every run as it starts, and with each knob at either end or on each option."""
    _parse_runs(scene)
    for i, knob in enumerate(scene.knobs):
        for setting in knob.extremes():
            try:
                _parse_runs(scene, **{knob.id: setting})
            except SpecError as error:
                raise SpecError(f"knobs.{i}", f"at {setting}, {error}") from None


def read_library(folder: Path, beneath: Library | None = None, *, check: bool = True) -> Library:
    """The lesson in `folder`, or those in its subfolders, ahead of the ones `beneath`.

    A lesson or a scene takes the place of one beneath that has the same name.
    """
    beneath = beneath or Library()
    indexes = [folder / INDEX] if (folder / INDEX).is_file() else sorted(folder.glob(f"*/{INDEX}"))
    if not indexes:
        raise LessonError(f"{folder}: there is no {INDEX} in it, or in its subfolders")
    scenes: dict[str, Scene] = {}
    for index in indexes:
        for file in sorted(set(index.parent.glob("[!.]*.yaml")) - {index}):
            with _blaming(file):
                require(file.stem not in (*scenes, *_PAGES), "", "its name is taken; rename it")
                scenes[file.stem] = _read(file, Scene)
                if check and scenes[file.stem] != beneath.scenes.get(file.stem):
                    check_runs(scenes[file.stem])
    scenes = beneath.scenes | scenes
    lessons = {}
    for index in indexes:
        with _blaming(index):
            lesson = lessons[index.absolute().parent.name] = _read(index, Lesson)
            for i, name in enumerate(lesson.scenes):
                require(name in scenes, f"scenes.{i}", f"there is no {name}.yaml")
    others = {name: lesson for name, lesson in beneath.lessons.items() if name not in lessons}
    return Library(lessons | others, scenes)


def load(folder: Path | None = None) -> Library:
    """The built-in lessons, behind any in `folder`. Raises `LessonError` at the first mistake."""
    built_in = read_library(BUILT_IN, check=False)  # the tests check their runs
    return read_library(folder, built_in) if folder else built_in
