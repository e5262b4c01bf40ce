"""Lessons as files: the built-in ones, a lecturer's own, and the mistakes in them."""

import shutil

import pytest
from typer.testing import CliRunner

from lessons.staging import library, specs
from valuescope.cli import app
from valuescope.lessons.library import BUILT_IN, LessonError, check_runs, load, read_library
from valuescope.lessons.views import Links


@pytest.fixture
def week(tmp_path):
    """A lesson with a copy of the walk."""
    folder = tmp_path / "week"
    folder.mkdir()
    shutil.copy(BUILT_IN / "first" / "walk.yaml", folder / "mine.yaml")
    (folder / "lesson.yaml").write_text("title: Week 3\nscenes: [mine, car]\n")
    return folder


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_every_built_in_run_can_be_launched_with_its_knobs_at_their_ends():
    for scene in library().scenes.values():
        check_runs(scene)


def test_every_built_in_scene_is_listed_and_every_link_leads_to_one():
    scenes = library().scenes
    assert {name for lesson in library().lessons.values() for name in lesson.scenes} == set(scenes)
    tables = [p.view for s in scenes.values() for p in s.panels if isinstance(p.view, Links)]
    for cell in (cell for table in tables for row in table.rows for cell in row.cells):
        assert not cell.scene or set(cell.knobs) <= set(scenes[cell.scene].settings())


def test_a_lecturers_lesson_is_served_first(week, start_server):
    edit(week / "mine.yaml", "The 1000-state random walk", "My walk")
    with start_server(env={"VALUESCOPE_LESSONS": str(week.parent)}).client() as client:
        own, first, *_ = client.get("/api/lessons").json()
        assert (own["id"], own["title"], first["id"]) == ("week", "Week 3", "first")
        assert [(scene["id"], scene["title"], scene["url"]) for scene in own["scenes"]] == [
            ("mine", "My walk", "#/mine"),
            ("car", "Mountain car", "#/car"),
        ]
        assert client.get("/api/scenes/mine").json()["knobs"][2]["initial"] == 2e-5
        assert client.get("/api/scenes/nowhere").status_code == 404


def test_a_copy_takes_the_place_of_the_scene_with_its_name(week):
    (week / "mine.yaml").rename(week / "car.yaml")
    edit(week / "lesson.yaml", "mine, ", "")
    assert load(week).scenes["car"].title == "The 1000-state random walk"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("teaser:", "taser:", "taser: no such setting"),
        ("kind: values", "kind: valves", "panels.0.view.kind: .*'heatmap'"),
        ("best: true", "best: maybe", "panels.0.view.best: "),
        ("{kind: random_walk}", "{kind: random_walk, jump: 0}", "runs.0.spec.environment.jump: "),
        ("kind: gradient_mc", "kind: guess", "runs.0.spec.algorithm.kind: "),
        ("approximator.tilings", "approximator.tillings", "runs.0.spec.approximator.tillings: "),
        ("approximator.tilings", "stop.episodes.more", "knobs: .*`stop.episodes.more`"),
        ("[2, 4, 5,", "[0, 4, 5,", "knobs.0: at 0.0, runs.0.spec.approximator.tiles"),
        ("initial: 10,", "initial: 99,", "knobs.0.initial: "),
        ("per: tilings", "per: tiles", "knobs.2.per: "),
        ("{path: seed}", "{path: seed, run: 1}", "knobs.3.sets: there are 1 runs"),
        ("correct: 2", "correct: 4", "question.correct: choices count from 1 to 3"),
        ("values weights]", "values wieghts]", "layout.areas: the panels are "),
        ("rows: 2.3fr 1fr", "rows: 1fr", "layout.areas: the tracks call for 1 lines"),
        ("thumbnail: {area: values", "thumbnail: {area: value", "thumbnail.area: "),
        ("teaser: Ten", "teaser: Ten: ", "line 2: "),
    ],
)
def test_a_mistake_is_reported_by_file_and_field(week, old, new, complaint):
    edit(week / "mine.yaml", old, new)
    with pytest.raises(LessonError, match=f"mine.yaml: {complaint}"):
        read_library(week, library())


def test_a_mistake_stops_the_server_with_one_line(week, tmp_path):
    edit(week / "lesson.yaml", "car", "cart")
    for folder, complaint in [
        (week, f"{week / 'lesson.yaml'}: scenes.1: there is no cart.yaml"),
        (tmp_path / "none", f"{tmp_path / 'none'}: there is no lesson.yaml in it"),
    ]:
        ended = CliRunner().invoke(app, ["serve", "--lessons", str(folder)])
        assert ended.exit_code == 2
        assert ended.stderr.startswith(f"valuescope: {complaint}")
        assert ended.stderr.count("\n") == 1


@pytest.mark.parametrize("route", ["path?step=5", "fields", "games", "returns?step=999999999"])
def test_a_picture_that_does_not_suit_its_run_is_refused(api, route):
    run = api.post("/api/runs", json=specs("walk", {"episodes": 1})[0]).json()
    assert api.get(f"/api/runs/{run['id']}/{route}").status_code == 422
