"""The `valuescope` command."""

import atexit
import gc
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NoReturn

import platformdirs
import typer
from tqdm import tqdm

import valuescope
from valuescope.datasets import Dataset, preview
from valuescope.native import KERNELS
from valuescope.runs.datasets import read_file
from valuescope.runs.encoding import to_json
from valuescope.runs.files import is_run_file, read_run_file
from valuescope.runs.launch import Result, replay, run_to_end
from valuescope.runs.run import Run
from valuescope.runs.spec import UNITS, parse
from valuescope.service.compiler import Compiler
from valuescope.service.errors import StoreError
from valuescope.studies.figures import draw, find_figure
from valuescope.studies.study import Study, run_study
from valuescope.studies.workers import ClusterError

app = typer.Typer(help=valuescope.__doc__, no_args_is_help=True, add_completion=False)
_DATA_DIR = platformdirs.user_data_path("valuescope", appauthor=False)
atexit.register(gc.freeze)  # or Python spends half a second collecting numba as it exits


def _setting(name: str, about: str, **options: int) -> typer.models.OptionInfo:
    """`--name`, which the environment variable VALUESCOPE_NAME also sets."""
    variable = f"VALUESCOPE_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=about, **options)  # type: ignore[call-overload, no-any-return]


DaskScheduler = Annotated[
    str | None, _setting("dask-scheduler", "Run studies on the Dask cluster at this address.")
]


def _refuse(message: str) -> NoReturn:
    print(f"valuescope: {message}", file=sys.stderr)
    raise typer.Exit(2)


@app.command()
def serve(
    host: Annotated[
        str | None,
        _setting("host", "The address to listen on: 127.0.0.1, or with --share every one."),
    ] = None,
    port: Annotated[int, _setting("port", "The port to listen on.", min=1, max=65535)] = 8000,
    data_dir: Annotated[
        Path, _setting("data-dir", "Where runs, studies and datasets are kept.")
    ] = _DATA_DIR,
    no_browser: Annotated[bool, _setting("no-browser", "Do not open the page.")] = False,
    share: Annotated[bool, _setting("share", "Open the server to a class.")] = False,
    token: Annotated[
        str | None, _setting("token", "The presenter's secret. By default, a random one.")
    ] = None,
    root_path: Annotated[
        str, _setting("root-path", "The sub-path that a proxy serves it at.")
    ] = "",
    allow_host: Annotated[
        list[str] | None, _setting("allow-host", "Answer only to this name, and to localhost.")
    ] = None,
    published_on_loopback: Annotated[
        bool,
        _setting(
            "published-on-loopback", "In a container: its port is published on 127.0.0.1 only."
        ),
    ] = False,
    dask_scheduler: DaskScheduler = None,
    lessons: Annotated[
        Path | None, _setting("lessons", "A folder of your own lessons, to serve as well.")
    ] = None,
) -> None:
    """Serve the page and the API."""
    from valuescope.api import server  # only this command needs the web stack
    from valuescope.api.network import Network
    from valuescope.lessons.library import LessonError

    if token and not re.fullmatch("[!-~]+", token):
        _refuse("--token takes ASCII letters, digits and punctuation, with no spaces")
    network = Network(host, port, root_path, allow_host or [], share, token, published_on_loopback)
    try:
        server.serve(network, data_dir, not no_browser, dask_scheduler, lessons)
    except (LessonError, StoreError) as error:
        _refuse(str(error))


def _read_json(file: typer.FileBinaryRead) -> Any:
    try:
        return json.load(file)
    except (ValueError, RecursionError) as error:
        _refuse(f"{file.name} is not JSON: {error}")


def _read_and_show(path: str) -> Dataset:
    dataset = read_file(path)
    shown = preview(dataset, 5)
    cells = [
        shown["columns"],
        *([f"{c:.6g}" if isinstance(c, float) else str(c) for c in row] for row in shown["rows"]),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in cells]
    title = f"{path}: {len(dataset):,} transitions in {dataset.episodes:,} episodes"
    print(title, *lines, sep="\n", file=sys.stderr)
    return dataset


def _learn(written: Any) -> Result:
    """Runs a spec, or replays an exported run, behind a progress bar."""
    with tqdm(file=sys.stderr, delay=1e-9, unit_scale=True) as bar:

        def show(learning: Run) -> None:
            unit, bar.total = next(iter(learning.stop.counts().items()))
            bar.unit = f" {unit}"
            bar.update(learning.counts()[unit] - bar.n)

        if is_run_file(written):
            return replay(read_run_file(written), show)
        return run_to_end(parse(written, _read_and_show), show)


def _verdict(result: Result) -> str:
    counts = [f"{n:,} {unit}" for unit in UNITS if (n := result[unit])]
    reached = ", ".join(counts) or "0 steps"
    if "differences" not in result:
        why = "" if result["reason"] == "limit" else f": {result['reason']}"
        return f"{result['status']} after {reached}{why}"
    if wrong := result["differences"]:
        return f"replayed {reached}: the file's results DIFFER, in {', '.join(wrong)}"
    return f"replayed {reached}: the file's results match"


@app.command()
def run(
    spec: Annotated[
        typer.FileBinaryRead, typer.Argument(help="A spec or an exported run, as JSON. - is stdin.")
    ],
    dataset: Annotated[
        str | None, typer.Option(help="A CSV file of transitions to learn from.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Also export the run to this new file.")] = None,
    save_transitions: Annotated[
        Path | None, typer.Option(help="Also write what it learnt from to this new CSV file.")
    ] = None,
) -> None:
    """Run a spec to its end, or replay and check an exported run. Print the snapshot as JSON."""
    written = _read_json(spec)
    if dataset and isinstance(written, dict) and isinstance(written.get("algorithm"), dict):
        written["algorithm"]["data"] = {"dataset": dataset}
    for path in (save, save_transitions):
        if path and path.exists():
            _refuse(f"{path} already exists")
    try:
        result = _learn(written)
        print(_verdict(result), file=sys.stderr)
        sys.stdout.buffer.write(to_json(result) + b"\n")
        if save:
            result.save(save)
        if save_transitions:
            result.save_transitions(save_transitions)
    except (OSError, valuescope.SpecError) as error:
        _refuse(str(error))
    raise typer.Exit(result["status"] == "failed" or bool(result.get("differences")))


@contextmanager
def _study_bar() -> Iterator[Callable[[Study], None]]:
    with tqdm(file=sys.stderr, delay=1e-9, unit=" runs") as bar:

        def show(under_way: Study) -> None:
            bar.total = under_way.total
            bar.update(under_way.done - bar.n)

        try:
            yield show
        except (valuescope.SpecError, ClusterError) as error:
            _refuse(str(error))


@app.command()
def study(
    spec: Annotated[typer.FileBinaryRead, typer.Argument(help="A JSON file, or - for stdin.")],
    dask_scheduler: DaskScheduler = None,
) -> None:
    """Run a study, and print its results as JSON."""
    with _study_bar() as show:
        findings = run_study(_read_json(spec), dask_scheduler, _read_and_show, show)
    diverged = sum(result["diverged"]["count"] for result in findings["results"])
    failed = sum(result["failed"]["count"] for result in findings["results"])
    print(f"{findings['done']:,} runs: {diverged:,} diverged, {failed:,} failed", file=sys.stderr)
    sys.stdout.buffer.write(to_json(findings) + b"\n")


@app.command()
def figure(
    name: Annotated[str, typer.Argument(help="Its number in Sutton and Barto, such as 10.2.")],
    dask_scheduler: DaskScheduler = None,
) -> None:
    """Compute a figure of the textbook, compare it with the book, and print its numbers as JSON."""
    with _study_bar() as show:
        chosen = find_figure(name)
        panels = [draw(panel, dask_scheduler, show) for panel in chosen.panels]
    for panel in panels:
        for row in panel["comparisons"]:
            print(
                f"{row['what']}: {row['ours']:.4g}; published {row['published']:g}", file=sys.stderr
            )
    sys.stdout.buffer.write(to_json({"id": name, "title": chosen.title, "panels": panels}) + b"\n")


@app.command("compile")
def compile_kernels() -> None:
    """Compile every kernel now, so that the first start does not have to."""
    Compiler(KERNELS).compile_all()


@app.command()
def openapi() -> None:
    """Print the OpenAPI schema."""
    from valuescope.api.app import create_app

    print(json.dumps(create_app().openapi()))
