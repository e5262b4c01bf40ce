"""Each scene of the first lecture makes its point, on its own specs.

Margins say what a class could see, such as half or double. Exact figures come from the model.
"""

from itertools import product

import numpy as np
import pytest

import valuescope
from lessons.staging import SEEDS, error, later_half, probes, results, specs
from valuescope.lessons import insights
from valuescope.runs.launch import build
from valuescope.runs.microscope import next_update
from valuescope.runs.spec import parse

over_seeds = pytest.mark.parametrize("seed", SEEDS)


def distance(result, goal="limit_weights"):
    return np.abs(result["weights"] - result["reference"][goal]).max()


@over_seeds
def test_a_table_stays_grey_where_tiles_have_learnt(seed):
    table, tiles = results("why-not-a-table", seed=seed)
    assert np.array_equal(table["agent"]["trail"], tiles["agent"]["trail"])
    reached = [np.mean(result["values"] != 0) for result in (table, tiles)]
    assert reached[0] < 0.5
    assert reached[1] > 1.5 * reached[0]


@over_seeds
def test_ordered_samples_make_a_network_forget_and_not_an_aggregation(seed):
    def errors(family):
        orders = ("shuffled", "in order")
        runs = [results("approximators", family=family, order=o, seed=seed)[0] for o in orders]
        return [later_half(run, "rms_error").mean() for run in runs]

    shuffled, ordered = errors("network")
    assert ordered > 1.3 * shuffled
    assert max(errors("aggregation")) < 0.01  # its groups match the target's steps


def test_stored_samples_are_fitted_in_any_order_and_only_local_features_stay_local():
    for family, order in product(("tree", "neighbours"), ("shuffled", "in order")):
        assert error(*results("approximators", family=family, order=order)) < 1e-9
    local, wide = (probes("approximators", [42], family=f)[0] for f in ("aggregation", "Fourier"))
    assert np.count_nonzero(local["footprint"]) == 4
    assert np.mean(np.abs(wide["footprint"]) > 0.01) > 0.8


def test_exact_descent_settles_until_its_step_passes_the_limit():
    # The largest eigenvalue of E[xxᵀ] = [[1, ½], [½, ⅓]] is 1.268, and 2/1.268 = 1.58.
    assert distance(results("descent")[0]) < 1e-3
    assert distance(results("descent", alpha=1.5)[0]) < 1e-3
    assert distance(results("descent", alpha=1.6)[0], "best_weights") > 10


@over_seeds
def test_sampled_descent_jitters_around_the_bottom(seed):
    (spec,) = specs("descent", gradient="sampled", seed=seed)
    late = insights.weight_path(parse(spec), [], 300)[100:]
    assert np.abs(late.mean(axis=0) - [-0.25, 1.5]).max() < 0.25
    assert late.std(axis=0).min() > 0.03


@over_seeds
def test_only_food_and_ghost_features_win_and_they_carry_to_a_new_maze(seed):
    def won(features):
        (spec,) = specs("maze", features=features, seed=seed)
        games = insights.games(parse(spec), valuescope.run(spec)["weights"])
        return {game["layout"]: game["won"] for game in games}

    assert max(*won("food").values(), *won("position").values()) < 0.1
    both = won("food and ghost")
    assert min(both["courtyard"], both["ladder"]) > 0.9


@over_seeds
def test_an_update_spreads_by_the_circles_that_are_drawn(seed):
    (spec,), (seen,) = specs("coarse-coding", seed=seed), probes("coarse-coding", seed=seed)
    drawn = insights.fields(parse(spec))
    lit = drawn["centres"][seen["index"]]
    grid = np.stack(np.meshgrid(*[(np.arange(64) + 0.5) / 64] * 2, indexing="ij"), axis=-1)
    inside = np.linalg.norm((grid[:, :, None] - lit) / drawn["radii"], axis=-1) < 1
    assert np.allclose(seen["footprint"], inside.mean(axis=-1))


@over_seeds
def test_width_matters_early_and_hardly_in_the_end(seed):
    def gap(samples):
        narrow, _, broad = results("feature-width", samples=samples, seed=seed)
        return np.sqrt(np.mean((narrow["values"] - broad["values"]) ** 2))

    assert gap(40) > 2 * gap(10240)


@over_seeds
def test_long_features_help_along_the_ridges_and_hurt_across_them(seed):
    tall, round_ = results("feature-shape", shape="tall", seed=seed)
    wide, _ = results("feature-shape", shape="wide", seed=seed)
    assert 1.5 * error(tall) < error(round_) < error(wide) / 1.5


def test_one_tile_of_each_tiling_is_on_and_the_value_is_their_sum():
    (result,), (seen,) = results("tilings", {"episodes": 2000}), probes("tilings")
    assert (seen["index"] // 25).tolist() == [0, 1, 2, 3]  # 5 × 5, with the edge tiles
    value = result.query([[0.66, 0.47]])["values"][0]
    assert value == pytest.approx(result["weights"][seen["index"]].sum())


def test_one_tiling_is_aggregation_and_a_weight_is_a_groups_value():
    (spec,) = specs("one-tiling")
    tiles = valuescope.run(spec)
    groups = valuescope.run(spec | {"approximator": {"kind": "aggregation", "groups": 4}})
    assert np.array_equal(tiles["values"], groups["values"])
    assert set(tiles["values"].flat) == set(tiles["weights"])


def test_uniform_offsets_streak_and_stripes_cross_the_space():
    def slant(seen):
        """The correlation of x and y, under the footprint."""
        points = np.indices(seen["footprint"].shape).reshape(2, -1)
        covariance = np.cov(points, aweights=seen["footprint"].ravel())
        return abs(covariance[0, 1] / covariance[0, 0])

    uniform, asymmetric = probes("offsets")
    assert slant(uniform) > 2 * slant(asymmetric)
    assert probes("offsets", tiles="stripes")[0]["footprint"][32, [0, -1]].min() > 0


@over_seeds
def test_monte_carlo_waits_for_the_end_and_its_targets_average_to_the_truth(seed):
    length = results("mc-targets", {"episodes": 1}, seed=seed)[0]["steps"]
    assert not results("mc-targets", {"steps": length - 1}, seed=seed)[0]["weights"].any()

    (spec,) = specs("mc-targets", seed=seed)
    result = valuescope.run(spec)
    dots = insights.returns_in(insights.steps_taken(parse(spec), [], result["steps"]), 1)
    states = dots["states"][:, 0].astype(int)
    assert set(dots["returns"]) == {-1, 1}
    surprise = dots["returns"] - result["reference"]["values"][states - 1]
    # About 500 nearly independent dots a side, so the standard error is about 0.04.
    assert max(abs(surprise[side].mean()) for side in (states <= 500, states > 500)) < 0.12


@over_seeds
def test_the_walks_centre_learns_first_and_its_error_stops_at_the_best_fit(seed):
    (early,), (late,) = results("walk", {"episodes": 5000}, seed=seed), results("walk", seed=seed)
    share = early["weights"] / early["reference"]["limit_weights"]
    assert share[[2, 7]].mean() > share[[0, 9]].mean()
    assert late["reference"]["best_error"] == pytest.approx(0.0544, abs=1e-4)
    assert 0.0544 < error(late, "value_error") < 0.07


@over_seeds
def test_accuracy_follows_visits_and_ratios_mend_the_target(seed):
    own, uncorrected = results("accuracy", {"episodes": 25_000}, seed=seed)
    _, corrected = results("accuracy", {"episodes": 25_000}, seed=seed, correction="ratios")
    assert own["reference"]["limit_weights"][1] == pytest.approx(0.335, abs=1e-3)
    assert own["reference"]["uniform_weights"][1] == pytest.approx(0.471, abs=1e-3)
    assert distance(own) < 0.06
    truth = own["reference"]["limit_weights"]
    assert np.abs(corrected["weights"] - truth).max() < 0.1
    assert np.abs(uncorrected["weights"] - truth).min() > 0.25


@over_seeds
def test_td_is_flatter_than_monte_carlo_and_less_noisy(seed):
    mc, td = results("td-and-mc", {"episodes": 30_000}, seed=seed)
    assert mc["steps"] == td["steps"]
    assert np.ptp(td["reference"]["limit_weights"]) < 0.9 * np.ptp(mc["reference"]["limit_weights"])
    jitter = [np.diff(later_half(run, "value_error")).std() for run in (mc, td)]
    assert jitter[1] < jitter[0] / 2


@over_seeds
def test_the_true_gradient_lands_somewhere_worse(seed):
    semi, full = results("semi-gradient", {"episodes": 30_000}, seed=seed)
    assert full["reference"]["limit_error"] == pytest.approx(0.272, abs=1e-3)
    assert error(full, "value_error") > 1.8 * error(semi, "value_error")


def test_with_its_target_held_the_full_gradient_is_td():
    semi, held = results("semi-gradient", {"episodes": 10}, target="held")
    assert np.array_equal(semi["weights"], held["weights"])


@pytest.mark.parametrize("features", ["two groups", "a line"])
def test_the_td_bound_holds_and_loosens_with_gamma(features):
    slack = []
    for gamma in (0.5, 0.9, 0.99):
        (result,) = results("td-bound", gamma=gamma, features=features)
        best, limit, bound = (result["reference"][f"{k}_error"] for k in ("best", "limit", "bound"))
        assert best < limit < bound == pytest.approx(best / np.sqrt(1 - gamma))
        assert error(result, "value_error") == pytest.approx(limit, rel=0.05)
        slack.append(bound / limit)
    assert slack == sorted(slack)


@over_seeds
def test_the_two_targets_differ_only_when_sarsa_explores(seed):
    def gaps(epsilon):
        run = build(parse(specs("sarsa-and-q", epsilon=epsilon, seed=seed)[0]))
        for update in (next_update(run) for _ in range(60)):
            step = update["transition"]
            future = 0 if step["terminated"] else 0.9 * step["next_values"].max()
            yield step["reward"] + future - update["updates"]["target"][0]

    assert np.allclose(list(gaps(0)), 0)
    exploring = list(gaps(0.4))
    assert min(exploring) > -1e-9
    assert max(exploring) > 0.01


def test_full_throttle_never_gets_the_car_home():
    spec, state = parse(specs("car")[0]), [-0.5, 0.0]
    for _ in range(300):  # several whole swings
        state = insights.move(spec, state, 2)["state"].tolist()
        assert state[0] < 0


@over_seeds
def test_optimism_alone_finds_the_goal_and_a_ridge_forms(seed):
    (result,) = results("car", {"episodes": 500}, seed=seed, epsilon=0)
    assert later_half(result, "episode_steps").mean() < 150
    at_rest, swinging = -result.query([[-0.5, 0], [-0.5, 0.05]])["values"]
    assert at_rest > 2 * swinging


@over_seeds
def test_solving_lands_where_descent_was_heading(seed):
    descent, solved = results("least-squares", seed=seed)
    assert np.abs(solved["weights"] - descent["weights"]).max() < 0.01  # about a pixel
    path = insights.weight_path(parse(specs("least-squares", seed=seed)[0]), [], 0)
    assert path[[0, -1]] == pytest.approx(np.array([[-0.9, -0.5], descent["weights"]]), abs=1e-4)
    _, plenty = results("least-squares", {"iterations": 1}, samples=10_000, seed=seed)
    assert distance(plenty, "best_weights") < 0.03  # 3 standard errors


@over_seeds
def test_a_ridge_takes_a_fit_from_singular_through_stable_to_shrunk(seed):
    (tiny,) = results("conditioning", seed=seed)
    middling, large = (results("conditioning", seed=seed, ridge=ridge)[0] for ridge in (0.03, 10))
    assert tiny["system"]["condition"] > 100 * middling["system"]["condition"]
    assert np.abs(tiny["weights"]).max() > 2 * np.abs(middling["weights"]).max()
    assert error(middling) < error(large)
    assert np.ptp(large["values"]) < np.ptp(middling["values"]) / 2
    assert results("conditioning", seed=seed, samples=6, ridge=0)[0]["status"] == "failed"


@over_seeds
def test_old_returns_hold_the_values_down(seed):
    keep, flush = (results("lsmc-iteration", seed=seed, buffer=b)[0] for b in ("keep", "flush"))
    visited = slice(500, 1000)
    gaps = [np.mean((r["reference"]["values"] - r["values"])[visited]) for r in (keep, flush)]
    assert gaps[0] > 2 * abs(gaps[1])


@over_seeds
def test_lstd_is_nearer_tds_limit_than_td_on_the_same_steps(seed):
    online, batch, _ = specs("lstd", seed=seed)
    td = valuescope.run(online)
    lstd = valuescope.run(batch | {"stop": {"iterations": 1}})  # any length ends with all the data
    assert td["steps"] == lstd["steps"]
    assert np.allclose(td["reference"]["limit_weights"], lstd["reference"]["limit_weights"])
    assert distance(lstd) < distance(td) / 2


def test_lstd_has_seen_as_many_steps_as_td_at_each_moment():
    for spec in specs("lstd")[1:]:
        run = build(parse(spec))
        while run.behind(25):
            run.replay(25)
        assert run.snapshot()["system"]["samples"] == 25


def test_one_dataset_serves_every_policy_of_lspi():
    (first,), (fourth,) = (results("chain", {"iterations": n}) for n in (1, 4))
    assert first["steps"] == fourth["steps"] == 10_000
    assert error(first, "policy_errors") > error(fourth, "policy_errors") == 0
    others = [error(results("chain", seed=seed)[0], "policy_errors") for seed in range(10)]
    assert np.median(others) <= 2
