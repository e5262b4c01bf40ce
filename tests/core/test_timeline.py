"""Edits, rewinding, and the numbers of single updates."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from specs import advance, corridor, run, start
from valuescope import SpecError, limits
from valuescope.runs.checkpoints import Checkpoints
from valuescope.runs.encoding import from_state_bytes, to_json, to_state_bytes
from valuescope.runs.files import results_of
from valuescope.runs.launch import build
from valuescope.runs.microscope import next_update
from valuescope.runs.run import Past

EDITED = [
    (("random_walk", "tiles", "gradient_mc"), {"alpha": 0.001}),
    (("random_walk", "fourier", "td"), {"lambda": 0.5}),
    (("random_walk", "tiles", ("td", {"n": 4})), {"alpha": 0.01}),
    (("random_walk", "tiles", ("td", {"lambda": 0.9, "trace": "true_online"})), {"lambda": 0.2}),
    (("baird", "matrix", "tdc"), {"beta": 0.001}),
    (("chain_walk", "rbf", ("td", {"expected": True})), {"lambda": 0.5}),
    (("mountain_car", "tiles", "sarsa"), {"epsilon": 0.3, "lambda": 0.8}),
    (("mountain_car", "aggregation", "mc_control"), {"epsilon": 0.5}),
    (("cart_pole", "network", "q_learning"), {"alpha": 1e-4}),
    (("gymnasium", ("polynomial", {"degree": 1}), "sarsa"), {"epsilon": 0.5}),
]


def replayed(learning, position):
    while learning.behind(position):
        learning.replay(position)
    return learning


def everything(learning):
    return to_json(results_of(learning))


@given(
    st.sampled_from(EDITED),
    st.lists(st.integers(0, 900), min_size=3, max_size=3),
    st.integers(0, 99),
)
def test_any_moment_of_an_edited_run_comes_back_exactly(case, positions, seed):
    (parts, changes), (edit_at, checkpoint_at, wanted) = case, positions
    learning, seen = start(*parts, seed=seed, steps=1000), {}
    for position in sorted({*positions, 1000}):
        seen[position] = everything(advance(learning, steps=position))
        if position == edit_at:
            learning.edit(changes)
        if position == checkpoint_at:
            stored = learning.past()
    assert everything(replayed(learning.toward(wanted), wanted)) == seen[wanted]
    states = {at: from_state_bytes(to_state_bytes(s)) for at, s in stored.checkpoints.items()}
    resumed = build(learning.spec, learning.edits.made)
    resumed.inherit(Past(states, stored.curves), checkpoint_at)
    assert resumed.position == checkpoint_at
    assert everything(advance(resumed)) == seen[1000]


@pytest.mark.parametrize(("parts", "changes"), EDITED, ids=str)
def test_an_edit_at_the_start_equals_launching_with_it(parts, changes):
    edited = start(*parts, steps=12_000 if "mc_control" in parts else 500)
    edited.edit(changes)
    settings = edited.edits.in_force(0).model_dump()
    launched = run(*parts[:2], (settings["kind"], settings), **edited.stop.counts())
    assert advance(edited).snapshot()["weights"].tolist() == launched["weights"].tolist()
    assert run(*parts, **edited.stop.counts())["weights"].tolist() != launched["weights"].tolist()


def test_an_edit_governs_the_very_next_step():
    learning = advance(start(corridor([1], 1), "table", ("td", {"alpha": 0.5}), steps=3), steps=2)
    learning.edit({"alpha": 0.2})
    assert advance(learning).snapshot()["weights"][0] == 0.75 + 0.2 * 0.25
    assert learning.edits.made == [
        {"steps": 2, "episodes": 2, "iterations": 0, "algorithm": {"alpha": 0.2}}
    ]


def test_the_limit_follows_an_edit_of_lambda():
    learning = advance(start("random_walk", "aggregation", "td"), steps=10)
    learning.edit({"lambda": 0.8})
    errors = [learning.reference(position)["limit_error"] for position in (9, 10)]
    assert errors == pytest.approx([0.1167, 0.0600], abs=1e-4)


@pytest.mark.parametrize(
    ("method", "changes", "advice"),
    [
        ("td", {"n": 2}, r"algorithm\.n: only `alpha`, `lambda` can change"),
        ("td", {"alpha": -1}, r"algorithm\.alpha: .* 0"),
        (("td", {"n": 3}), {"lambda": 0.5}, "not both"),
        ("fitted_q", {"ridge": 1}, "only `alpha`, `epsilon`"),
    ],
)
def test_a_bad_edit_is_refused_and_leaves_no_trace(method, changes, advice):
    learning = start("random_walk", "tiles", method)
    with pytest.raises(SpecError, match=advice):
        learning.edit(changes)
    assert learning.edits.made == []


def test_divergence_after_an_edit_names_the_new_step_size():
    learning = advance(start("mountain_car", "tiles", "sarsa"), steps=5000)
    learning.edit({"alpha": 0.5})
    ending = advance(learning).progress()
    assert (ending["status"], ending["steps"] > 5000) == ("diverged", True)
    assert "overshoots" in ending["reason"]


@pytest.mark.parametrize(
    ("parts", "changes"),
    [
        (("chain_walk", "rbf", "lstd"), {"ridge": 100}),
        (("chain_walk", "table", ("lsmc_pi", {"data": {"steps": 500}})), {"epsilon": 1}),
        (("target", "network", ("fitted_q", {"updates": 20})), {"alpha": 0.1}),
        (("chain_walk", "neighbors", ("fitted_q", {"regather": True})), {"epsilon": 1}),
        (("chain_walk", "tree", ("fitted_q", {"regather": True})), {"epsilon": 1}),
    ],
    ids=str,
)
@pytest.mark.parametrize("budget", [0, limits.CHECKPOINT_BYTES], ids=["thinned", "whole"])
def test_any_iteration_of_an_edited_run_comes_back_exactly(parts, changes, budget, monkeypatch):
    monkeypatch.setattr(limits, "CHECKPOINT_BYTES", budget)
    learning, seen = start(*parts, iterations=7), []
    for k in range(7):
        seen.append(everything(advance(learning, iterations=k)))
        if k == 2:
            learning.edit(changes)
    assert [everything(replayed(learning.toward(k), k)) for k in range(7)] == seen
    unedited = start(*parts, iterations=7)
    assert everything(advance(unedited, iterations=2)) == seen[2]
    assert everything(advance(unedited, iterations=3)) != seen[3]


def test_checkpoints_stay_within_their_budget_and_evenly_spread():
    checkpoints, size = Checkpoints(1), limits.CHECKPOINT_BYTES // 20
    for position in range(100_000):
        if checkpoints.due(1):
            checkpoints.add(position, None, size)
    kept = list(checkpoints.up_to(100_000))
    assert 10 <= len(kept) <= 20
    assert np.diff([*kept, 100_000]).max() <= 100_000 / 10


def dense(entries, length):
    vector = np.zeros(length)
    vector[entries["index"]] = entries["value"]
    return vector


def test_the_microscope_shows_bairds_update_worked_by_hand():
    method = ("td", {"alpha": 0.01})
    updates = (next_update(start("baird", "matrix", method, seed=seed)) for seed in range(500))
    update = next(u for u in updates if u["transition"]["state"] == [1] and u["updates"]["rho"] > 0)
    numbers = [update["updates"][name][0] for name in ("estimate", "target", "delta", "rho")]
    assert numbers == pytest.approx([3, 0.99 * 12, 8.88, 7])
    assert dense(update["features"], 8).tolist() == [2, 0, 0, 0, 0, 0, 0, 1]
    assert dense(update["change"]["weights"], 8) == pytest.approx([1.2432, *[0] * 6, 0.6216])


@pytest.mark.parametrize(
    "method",
    [
        "td",
        "sarsa",
        "q_learning",
        ("td", {"lambda": 0.7}),
        ("sarsa", {"lambda": 0.7}),
        "residual_gradient",
        "tdc",
    ],
    ids=str,
)
@given(st.integers(1, 400))
def test_the_microscopes_numbers_add_up_to_the_change_in_the_weights(method, step):
    learning = advance(
        start(("cart_pole", {"max_steps": 25}), ("tiles", {"tiles": 2}), method), steps=step
    )
    update, size = next_update(learning), len(learning.approximation.f.w)
    taken, (alpha, delta, a, h) = (
        update["transition"],
        (update["updates"][name][0] for name in ("alpha", "delta", "output", "correction")),
    )

    def gradient(state):
        return learning.approximation.gradient(state, a)

    future, x_next = 0, 0
    if not taken["terminated"]:
        q, x_next = taken["next_values"], gradient(taken["next_state"])
        future = q.max() if taken["next_action"] is None else q[taken["next_action"]]
    assert delta == pytest.approx(taken["reward"] + 0.99 * future - taken["values"][a])
    direction = {
        "td_lambda": delta * dense(update["trace"], size),
        "residual_gradient": delta * (gradient(taken["state"]) - 0.99 * x_next),
        "tdc": delta * gradient(taken["state"]) - 0.99 * h * x_next,
    }.get(update["rule"], delta * gradient(taken["state"]))
    assert dense(update["change"]["weights"], size) == pytest.approx(alpha * direction, abs=1e-9)


@pytest.mark.parametrize(
    "method",
    [("gradient_mc", {}), ("td", {"n": 8}), ("td", {"lambda": 1, "trace": "forward"})],
    ids=str,
)
def test_the_microscope_lists_every_update_at_an_episodes_end(method):
    learning = start(corridor([0, 0, 1], 0.9), "table", (method[0], method[1] | {"alpha": 0.5}))
    counts = [next_update(learning)["updates"]["count"] for _ in range(2)]
    last = next_update(learning)
    assert (counts, last["updates"]["state"].ravel().tolist()) == ([0, 0], [1, 2, 3])
    assert last["updates"]["target"] == pytest.approx([0.81, 0.9, 1])
    assert last["change"]["values"] == pytest.approx([0.405, 0.45, 0.5, 0])
