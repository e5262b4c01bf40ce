"""Each scene of the second lecture shows what it says, on the runs that the page launches."""

from contextlib import closing
from itertools import product

import numpy as np
import pytest
from scipy import sparse

import valuescope
from lessons.staging import library, specs
from valuescope.analysis.grid_optimum import grid_optimum
from valuescope.analysis.markov import geometric_sum
from valuescope.runs import anatomy
from valuescope.runs.launch import build
from valuescope.runs.mind import mind
from valuescope.runs.repeats import repeat
from valuescope.runs.spec import parse

SEEDS = range(3)


def learn(spec, seed=0, **stop):
    return valuescope.run(spec | {"seed": seed} | ({"stop": stop} if stop else {}))


def view(scene, area):
    return next(panel.view for panel in library().scenes[scene].panels if panel.area == area)


def error(result):
    return result["metrics"]["value_error"]


def late_steps(result):
    return result["curves"]["episode_steps"]["y"][-25:].mean()


def moments(spec, seed, positions):
    """One run, at each of these steps or iterations in turn."""
    with closing(build(parse(spec | {"seed": seed}))) as run:
        for position in positions:
            while run.behind(position):
                run.replay(position)
            yield run


@pytest.mark.parametrize("seed", SEEDS)
def test_a_table_stays_mostly_unvisited_while_features_balance_the_pole(seed):
    steps = 100_000  # about as many as the first 20 seconds play
    tables = [learn(specs("continuous-states", bins=n)[0], seed, steps=steps) for n in (4, 10, 16)]
    coarse, usual, fine = (table["weights"].reshape(2, -1).any(axis=0).mean() for table in tables)
    assert coarse > usual > fine
    assert usual < 0.2
    features = learn(specs("continuous-states")[1], seed, steps=steps)
    assert late_steps(features) > 1.5 * max(map(late_steps, tables))


def test_the_bottom_of_the_u_moves_down_and_right_with_data():
    panel = view("bias-variance", "errors")
    stops = [*panel.stops[::2], panel.stops[-1]]

    def errors(samples):
        sizes = [specs("bias-variance", dimension=n, samples=samples)[0] for n in stops]
        fits = [repeat(parse(s | {"stop": {"iterations": 1}}), panel.datasets) for s in sizes]
        return np.array([[fit["bias_squared"], fit["variance"]] for fit in fits]).T

    few, many = errors(100), errors(1000)
    for bias, variance in (few, many):
        assert bias[0] > variance[0]
        assert bias[-1] < variance[-1]
        assert 0 < (bias + variance).argmin() < len(stops) - 1
    assert many.sum(axis=0).argmin() > few.sum(axis=0).argmin()
    assert many.sum(axis=0).min() < few.sum(axis=0).min()


def test_the_table_is_linear_with_the_identity_for_features():
    table = learn(*specs("linear-features"))
    assert (table["problem"]["basis"] == np.eye(25)).all()
    assert table["weights"] == pytest.approx(table["reference"]["values"])
    for features in ("RBF", "Random Fourier", "Spline", "Polynomial"):
        fit = learn(*specs("linear-features", features=features))
        assert len(fit["weights"]) == 9
        assert fit["weights"] @ fit["problem"]["basis"] == pytest.approx(fit["values"])
        assert 0.1 < error(fit) < fit["reference"]["values"].std()


def hidden_responses(spec, weights):
    spec = spec | {"approximator": spec["approximator"] | {"initial_weights": weights.tolist()}}
    return np.array(anatomy.layers(parse(spec))[-2]["responses"])


@pytest.mark.parametrize(("target", "samples"), [("Step", 100_000), ("Smooth", 1_000_000)])
def test_a_frozen_network_is_linear_and_a_free_one_moves_its_features(target, samples):
    free, frozen = specs("network", target=target)
    for seed in SEEDS[:2]:
        first = hidden_responses(free, learn(free, seed, episodes=0)["weights"])
        moved, still = learn(free, seed, episodes=samples), learn(frozen, seed, episodes=100)
        assert (hidden_responses(frozen, still["weights"]) == first).all()
        assert np.abs(hidden_responses(free, moved["weights"]) - first).max() > 0.5
        # The free network beats the very best weights on the frozen features.
        X = np.column_stack([first.reshape(3, -1).T, np.ones(first[0].size)])
        drawn = still["reference"]["values"]
        truth = anatomy.thinned(drawn, len(drawn) // len(first[0])).ravel()
        best = np.sqrt(np.mean((X @ np.linalg.lstsq(X, truth)[0] - truth) ** 2))
        assert error(moved) < best / 2


@pytest.mark.parametrize("seed", range(5))
def test_fixed_steps_jitter_and_only_one_schedule_converges(seed):
    schedules = [specs("step-sizes", schedule=name) for name in ("Fixed", "1/t", "1/t²")]
    constant, inverse, square = (learn(spec, seed) for (spec,) in schedules)
    late = [r["curves"]["value_error"] for r in (constant, square)]
    jitter, stall = (curve["y"][curve["x"] > 10_000] for curve in late)
    assert jitter.std() > 0.05
    assert np.ptp(stall) < 1e-3
    assert error(inverse) < min(jitter.mean(), stall.min()) / 5


def test_the_limit_slides_from_td_to_the_best_fit():
    lambdas = library().scenes["td-lambda"].knobs[0].stops
    references = [
        learn(specs("td-lambda", **{"lambda": lam})[0], steps=0)["reference"] for lam in lambdas
    ]
    limits = dict(zip(lambdas, (r["limit_error"] for r in references), strict=True))
    assert (np.diff(list(limits.values())) < 0).all()
    assert [limits[0], limits[0.8], limits[1]] == pytest.approx([0.117, 0.060, 0.054], abs=5e-4)
    assert limits[1] == pytest.approx(references[0]["best_error"])


@pytest.mark.parametrize("states", [1, 2, 30])
@pytest.mark.parametrize("jumps", [[0], [-1, 2], [-29, 1]], ids=["still", "walk", "ring"])
def test_limits_are_solved_alike_in_a_band_and_out_of_one(states, jumps):
    M = sum(0.4 * np.eye(states, k=jump) for jump in jumps)
    b = np.random.default_rng(0).normal(size=(states, 2))
    assert geometric_sum(sparse.csr_array(M), b) == pytest.approx(
        np.linalg.solve(np.eye(states) - M, b)
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_three_methods_end_in_the_order_of_their_limits(seed):
    between, td, monte_carlo = (learn(spec, seed) for spec in specs("td-lambda"))
    assert between["steps"] == td["steps"] == monte_carlo["steps"]
    assert error(monte_carlo) < error(between) < error(td)


@pytest.mark.parametrize(("epsilon", "gamma"), [(0.05, 0.9), (0.3, 0.99), (0.3, 0.3), (0.03, 0)])
def test_the_first_step_on_the_spiral_is_that_of_its_formula(epsilon, gamma):
    (spec,) = specs("spiral", epsilon=epsilon, gamma=gamma)
    step = spec["algorithm"]["alpha"] / 3 * 2 * (3 * gamma / 8 + epsilon * (gamma / 4 - 1))
    assert learn(spec, steps=1)["weights"] == pytest.approx([step])


def test_td_goes_out_along_the_spiral_and_monte_carlo_in():
    td, monte_carlo = (learn(*specs("spiral", method=m)) for m in ("TD(0)", "Monte Carlo"))
    assert td["status"] == "diverged"
    assert (np.diff(td["curves"]["value_error"]["y"]) > 0).all()
    assert (np.diff(monte_carlo["curves"]["value_error"]["y"]) < 0).all()
    assert error(monte_carlo) < 0.05


@pytest.mark.parametrize("table", ["prediction", "control"])
def test_crosses_diverge_and_ticks_do_not(table):
    cells = [cell for row in view("what-converges", table).rows for cell in row.cells if cell.scene]
    sampled = table == "control"  # the examples of prediction make mean updates
    for cell, seed in product(cells, SEEDS if sampled else [0]):
        result = learn(*specs(cell.scene, **cell.knobs), seed)
        if cell.verdict == "partly":
            assert result["status"] == "finished"
            continue
        errors = result["curves"]["rms_error"]["y"]
        if cell.verdict == "no":
            assert errors[-1] > 100 * errors[0], cell
        elif (limit := result["reference"].get("limit_values")) is not None:
            assert result["values"] == pytest.approx(limit, abs=1e-3), cell
        else:
            assert errors[-1] < errors[0] / 10, cell


def test_a_trace_spreads_credit_over_more_states():
    def reached(method, seed):
        runs = moments(*specs("control", method=method), seed, [10_000, 15_000, 20_000])
        return np.mean([mind(run, with_credit=True)["credit"] > 0.01 for run in runs])

    assert all(reached("Sarsa(0.9)", seed) > 2 * reached("Sarsa", seed) for seed in SEEDS)
    for run in moments(*specs("control", method="Monte Carlo"), 0, [100]):
        assert mind(run, with_credit=True)["credit"] is None


def test_the_car_with_short_episodes_needs_no_optimum_of_its_own():
    short = parse(*specs("control")).environment
    assert grid_optimum(short) is grid_optimum(type(short)())


def test_repeats_sketch_each_seeds_own_run_even_if_it_diverges():
    (spec,) = specs("control", method="Sarsa")
    for alpha in (0.05, 10):
        short = spec | {"algorithm": {"kind": "sarsa", "alpha": alpha}, "stop": {"episodes": 3}}
        for seed, sketch in enumerate(repeat(parse(short), 3)["runs"]):
            values = learn(short, seed)["values"]
            four_digits = 5e-4 * np.abs(values).max()
            assert sketch["values"] == pytest.approx(values[2::4, 2::4], abs=four_digits)


def test_monte_carlo_control_depends_most_on_its_seed():
    panel, (spec,) = view("control", "seeds"), specs("control")
    spreads = {}
    for method in panel.methods:
        assert specs("control", method=method.label)[0]["algorithm"] == method.algorithm
        runs = repeat(parse(spec | {"algorithm": method.algorithm}), panel.seeds)["runs"]
        spreads[method.label] = np.std([late_steps(run) for run in runs])
    assert spreads.pop("Monte Carlo") > 5 * max(spreads.values())


def test_baird_explodes_only_with_all_three():
    knobs = library().scenes["baird"].knobs
    for options in product(*(knob.options for knob in knobs)):
        result = learn(*specs("baird", **{k.id: o for k, o in zip(knobs, options, strict=True)}))
        if options == ("Bootstrap", "Off-policy", "Approximate"):
            assert result["status"] == "diverged"
        else:
            assert error(result) < 1e-3, options
    assert learn(*specs("baird"), steps=1000)["weights"][7] == pytest.approx(335.0012, abs=1e-4)


@pytest.mark.parametrize("seed", SEEDS)
def test_more_data_does_not_mend_the_bellman_error(seed):
    for samples in (1000, 100_000):
        both = specs("bellman-error", samples=samples)
        minimiser, fitted = (learn(spec, seed)["metrics"] for spec in both)
        assert minimiser["sup_error"] > max(1, 3 * fitted["sup_error"])
        assert minimiser["loss"] < fitted["loss"]
        assert minimiser["bias_squared"] > fitted["bias_squared"]
    for spec in specs("bellman-error", success=1):
        certain = learn(spec, seed)["metrics"]
        assert certain["variance"] == pytest.approx(0)
        assert certain["sup_error"] < 0.01  # 80 iterations leave 10 × 0.9⁸⁰


@pytest.mark.parametrize(("data", "seed"), [("Fixed", 0), ("Fixed", 1), ("Regathered", 2)])
def test_value_spreads_from_the_goal_one_regression_at_a_time(data, seed):
    runs = moments(*specs("fitted-q", data=data), seed, [1, 4, 8, 15])
    rounds = [run.snapshot() for run in runs]
    assert set(rounds[0]["samples"]["targets"]) == {-1, 0, 1}
    position = rounds[0]["axes"][0]
    assert (rounds[0]["values"][position < 0.5] <= 0).all()
    shares = [np.mean(result["values"] > 0.1) for result in rounds]
    assert (np.diff(shares) > 0).all()
    assert shares[-1] > 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_fitted_q_falls_geometrically_to_a_floor_that_drops_with_data(seed):
    few, many = (learn(spec, seed)["curves"] for spec in specs("fitted-q-error"))
    for curves in (few, many):
        errors, first, bound = (curves[name]["y"] for name in ("sup_error", "contraction", "bound"))
        assert (errors <= bound + 1e-9).all()
        assert errors[-1] == pytest.approx(errors[-10], rel=0.05)
        without_factor = first[-1] + (bound[-1] - first[-1]) * 0.1 / (1 - 0.9**100)
        assert errors[-1] > without_factor
    assert many["sup_error"]["y"][:20] == pytest.approx(many["contraction"]["y"][:20], rel=0.1)
    assert many["sup_error"]["y"][-1] < few["sup_error"]["y"][-1] / 3
