"""Runs that begin with a past: forks, and files that were exported."""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Any, cast

from valuescope.runs.encoding import to_json
from valuescope.runs.files import Results, RunFile, check_shapes, own_dataset
from valuescope.runs.launch import build
from valuescope.runs.run import Past, Run
from valuescope.runs.snapshot import Edit, Progress
from valuescope.runs.spec import Amount, Spec, parse, within
from valuescope.service import quotas
from valuescope.service.hosted import HostedRun
from valuescope.service.owners import CALLER
from valuescope.service.scheduler import Scheduler
from valuescope.service.store import Row, Saved

_FORK_WAITS_SECONDS = 5
"""A fork that takes longer to catch up with its parent is still `queued` in the reply."""


async def fork(
    runs: Scheduler,
    parent: HostedRun,
    position: int | None,
    stop: Amount | None,
    settings: Mapping[str, Any] | None,
    paused: bool,
    **labels: Any,
) -> HostedRun:
    """With no new settings it repeats its parent, later edits included. No position is now."""
    spec, owner = await parent.keeper.spec(), CALLER.get()
    quotas.require_small(owner, spec)
    runs.require_room_to_learn(owner)
    if stop:
        with within("stop"):
            spec.check_amount(stop)
        spec = spec.model_copy(update={"stop": stop})

    def moment(then: Run) -> tuple[Progress, list[Edit], Past]:
        progress = then.progress() | {"status": "queued", "reason": None}
        return progress, then.edits_with(settings or {}), then.past()

    if position is None and settings:  # an iteration under way would hold the new settings back
        position = parent.position
    progress, edits, origin = await parent.keeper.look_back(position, moment)
    row = Row(spec.model_dump(mode="json"), edits, progress, parent=parent.id, **labels)
    child = await runs.launch(row, spec, paused, origin)
    await child.until(
        lambda: child.row.progress["status"] != "queued" or child.ended, _FORK_WAITS_SECONDS
    )
    return child


def _checked(file: RunFile) -> tuple[Spec, list[Edit], bytes]:
    with within("spec"):
        spec = parse(file["spec"], own_dataset(file), Spec)
    quotas.require_small(CALLER.get(), spec)
    with within("edits"):
        blank = build(spec, file["edits"])
    check_shapes(file, blank)
    return (
        spec,
        blank.edits.made,
        to_json({k: v for k, v in file.items() if k in Results.__annotations__}),
    )


async def adopt(runs: Scheduler, file: RunFile) -> HostedRun:
    """Its results are shown as they are. They are checked when it first has to be replayed."""
    spec, edits, results = await runs.turns.compute(lambda: _checked(file))
    unfinished = file["status"] in ("queued", "running", "paused")
    progress = cast("Progress", {key: cast("Any", file)[key] for key in Progress.__annotations__})
    row = Row(spec.model_dump(mode="json"), edits, progress, name=file["name"])
    if unfinished:
        progress["status"] = "running"
    async with AsyncExitStack() as undo:
        if row.dataset:
            dataset = await runs.datasets.add((file["dataset"] or "").encode())
            undo.push_async_callback(runs.datasets.delete, dataset["id"])
            row.spec["algorithm"]["data"]["dataset"] = dataset["id"]
        hosted = await runs.adopt(row, Saved(results, "", [], {}))
        undo.pop_all()
    return hosted
