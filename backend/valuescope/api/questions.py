"""Questions about a run's value function, and about specs that are not launched."""

from collections.abc import Callable

from fastapi import APIRouter

from valuescope.api.bodies import OneState, Profiled, Repeated, Slice, States
from valuescope.api.needs import Runs
from valuescope.api.replies import Json
from valuescope.api.runs import Found
from valuescope.api.timeline import Count, Earlier, position_named
from valuescope.runs import anatomy, questions
from valuescope.runs.mind import Mind, mind
from valuescope.runs.repeats import Repeats, repeat
from valuescope.runs.run import Run
from valuescope.runs.snapshot import Answers, Picture, Probe
from valuescope.runs.spec import Spec
from valuescope.service import quotas
from valuescope.service.owners import CALLER, controls
from valuescope.service.scheduler import Entry, Scheduler
from valuescope.settings import require_within

router = APIRouter(prefix="/api/runs", tags=["questions"])
_MOST_UNHOSTED_BYTES = 64 * 2**20


async def _ask(run: Entry, position: int | None, answer: Callable[[Run], object]) -> Json:
    return Json(await run.hosted.keeper.look_back(position, answer))


@router.post("/{run_id}/query", response_model=Answers)
async def query_run(run: Found, position: Earlier, body: States) -> Json:
    """The values of the given states and, for control, their action values and greedy actions."""
    quotas.require_size(CALLER.get(), len(body.states), quotas.QUERY_STATES, "states")
    if position is None and not controls(run.hosted.owner):  # a guest must not hold the run up
        keeper = run.hosted.keeper
        return Json(await keeper.look_slowly(lambda now: questions.query_slowly(now, body.states)))
    return await _ask(run, position, lambda then: questions.query(then, body.states))


@router.post("/{run_id}/probe", response_model=Probe)
async def probe_run(run: Found, position: Earlier, body: OneState) -> Json:
    """One state's features, and how far an update there would spread."""
    return await _ask(run, position, lambda then: questions.probe(then, body.state))


@router.post("/{run_id}/slice", response_model=Picture)
async def slice_run(run: Found, position: Earlier, body: Slice) -> Json:
    """The value function over any two axes, for states with more than two."""
    return await _ask(run, position, lambda r: questions.slice_through(r, body.plane, body.state))


@router.get("/{run_id}/mind", response_model=Mind)
async def get_mind(run: Found, step: Count = None, credit: bool = True) -> Json:
    """The states that an error reached and the chances of the next action, now or at `step`."""
    return await _ask(run, position_named(run.hosted, step, None), lambda r: mind(r, credit))


@router.get("/{run_id}/moves", response_model=questions.Moves)
async def get_moves(run: Found) -> Json:
    """Up to 200 of the transitions that a batch method holds."""
    return await _ask(run, None, questions.moves)


async def _unhosted(written: Spec, runs: Scheduler, answer: Callable[[Spec], object]) -> Json:
    spec = await runs.complete(written)
    require_within(spec.nbytes(), _MOST_UNHOSTED_BYTES, "", "bytes")
    return await runs.turns.compute(lambda: Json(answer(spec)))


@router.post("/repeat", response_model=Repeats)
async def repeat_spec(body: Repeated, runs: Runs) -> Json:
    """Each seed's values and curves, with their bias and variance. For seconds of work at most."""
    return await _unhosted(body, runs, lambda spec: repeat(spec, body.seeds))


@router.post("/layers", response_model=list[anatomy.Layer])
async def describe_layers(body: Spec, runs: Runs) -> Json:
    """Every unit's response in a network. Give a run's weights as `initial_weights`."""
    return await _unhosted(body, runs, anatomy.layers)


@router.post("/profile", response_model=anatomy.Profile)
async def profile_weight(body: Profiled, runs: Runs) -> Json:
    """The values of the states as one weight moves, and the others stay at `initial_weights`."""
    return await _unhosted(body, runs, lambda spec: anatomy.profile(spec, body.weight, body.span))
