"""Every kernel against its update rule, written out densely and replayed on the same steps."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from specs import random_problem, run, start, trajectory

STATES, FEATURES, ALPHA, GAMMA = 6, 4, 0.02, 0.9
seeds = st.integers(0, 2**32)


def experience(seed, method, control=False, binary=False, steps=250):
    """The run's final weights, and its episodes as lists of (x, ρ, R, x′, over).

    x′ is 0 at a terminal state. For control, x is x(S, A).
    """
    rng = np.random.default_rng(seed)
    problem = random_problem(rng, STATES, max_steps=int(rng.integers(2, 150)), ends=seed % 3 > 0)
    X = rng.normal(size=(STATES, FEATURES)) * (rng.random((STATES, FEATURES)) < 0.7)
    features = ("matrix", {"rows": X.tolist()})
    if binary:
        X, features = np.eye(3).repeat(2, axis=0), ("aggregation", {"groups": 3})
    target, behavior = rng.dirichlet([20, 20], (2, STATES))
    policies = {} if control else {"policy": target.tolist(), "behavior": behavior.tolist()}
    learning = start(
        problem,
        features,
        (method[0], {"alpha": ALPHA, **method[1], **policies}),
        seed=seed,
        steps=steps,
    )
    episodes = [[]]
    for _ in range(steps):
        ((s, a, r, s_next, terminated, over),) = trajectory(learning, 1)
        s, s_next = int(s[0]) - 1, int(s_next[0]) - 1
        x, x_next, rho = X[s], X[s_next] * (not terminated), target[s, a] / behavior[s, a]
        if control:
            x, x_next, rho = (
                np.kron(np.eye(2)[a], x),
                np.kron(np.eye(2)[learning.agent.action], x_next),
                1,
            )
        episodes[-1].append((x, rho, r, x_next, over))
        if over:
            episodes.append([])
    return learning.snapshot()["weights"], [episode for episode in episodes if episode]


def with_traces(w, episode, lam, replacing=False):
    z = np.zeros_like(w)
    for x, rho, r, x_next, _ in episode:
        z = rho * (np.where(x, 1, GAMMA * lam * z) if replacing else GAMMA * lam * z + x)
        w = w + ALPHA * (r + GAMMA * w @ x_next - w @ x) * z
    return w


def n_step(w, episode, n):
    for tau in range(len(episode) if episode[-1][-1] else len(episode) - n + 1):
        window = episode[tau : tau + n]
        G = sum(GAMMA**k * step[2] for k, step in enumerate(window))
        G += GAMMA ** len(window) * w @ window[-1][3]
        x = window[0][0]
        w = w + ALPHA * np.prod([step[1] for step in window]) * (G - w @ x) * x
    return w


def lambda_returns(episode, lam, values):
    """Gₜ for each step, where `values[t]` is the estimate of the state after step t."""
    G, returns = values[-1], []
    for (_, _, r, _, _), v in reversed(list(zip(episode, values, strict=True))):
        G = r + GAMMA * ((1 - lam) * v + lam * G)
        returns.insert(0, G)
    return returns


def toward(w, episode, targets):
    for (x, *_), G in zip(episode, targets, strict=True):
        w = w + ALPHA * (G - w @ x) * x
    return w


def online_lambda_return(w, episode, lam):
    """The definition that true online TD(λ) must equal: redo the episode so far, at every step."""
    latest, values = w, []
    for h in range(1, len(episode) + 1):
        values.append(latest @ episode[h - 1][3])
        latest = toward(w, episode[:h], lambda_returns(episode[:h], lam, values))
    return latest


def off_policy_true_online(w, episode, lam):
    z, before = np.zeros_like(w), w
    for x, rho, r, x_next, _ in episode:
        z = rho * (GAMMA * lam * z + ALPHA * (1 - rho * GAMMA * lam * z @ x) * x)
        delta = r + GAMMA * w @ x_next - w @ x
        before, w = w, w + delta * z + (z - ALPHA * rho * x) * ((w - before) @ x)
    return w


def forward_view(w, episode, lam):
    if not episode[-1][-1]:
        return w
    gap, targets = 0, []
    for x, rho, r, x_next, _ in reversed(episode):
        gap = rho * (r + GAMMA * w @ x_next - w @ x + GAMMA * lam * gap)
        targets.insert(0, w @ x + gap)
    return toward(w, episode, targets)


def monte_carlo(w, episode):
    if not episode[-1][-1]:
        return w
    G, targets = w @ episode[-1][3], []
    for _, rho, r, _, _ in reversed(episode):
        G = rho * (r + GAMMA * G)
        targets.insert(0, G)
    return toward(w, episode, targets)


def residual(w, episode):
    for x, rho, r, x_next, _ in episode:
        w = w + ALPHA * rho * (r + GAMMA * w @ x_next - w @ x) * (x - GAMMA * x_next)
    return w


def traced(kind, lam, trace):
    return kind, {"lambda": lam, "trace": trace}


RULES = {
    "td": (("td", {}), lambda w, e: with_traces(w, e, 0)),
    "sarsa": (("sarsa", {}), lambda w, e: with_traces(w, e, 0)),
    "td n": (("td", {"n": 4}), lambda w, e: n_step(w, e, 4)),
    "sarsa n": (("sarsa", {"n": 4}), lambda w, e: n_step(w, e, 4)),
    "td accumulating": (traced("td", 0.7, "accumulating"), lambda w, e: with_traces(w, e, 0.7)),
    "sarsa accumulating": (traced("sarsa", 1, "accumulating"), lambda w, e: with_traces(w, e, 1)),
    "td replacing": (traced("td", 0.7, "replacing"), lambda w, e: with_traces(w, e, 0.7, True)),
    "sarsa replacing": (
        traced("sarsa", 0.3, "replacing"),
        lambda w, e: with_traces(w, e, 0.3, True),
    ),
    "td true online": (
        traced("td", 0.7, "true_online"),
        lambda w, e: off_policy_true_online(w, e, 0.7),
    ),
    "sarsa true online": (
        traced("sarsa", 0.7, "true_online"),
        lambda w, e: online_lambda_return(w, e, 0.7),
    ),
    "td forward": (traced("td", 0.7, "forward"), lambda w, e: forward_view(w, e, 0.7)),
    "sarsa forward": (traced("sarsa", 0.7, "forward"), lambda w, e: forward_view(w, e, 0.7)),
    "monte carlo": (("gradient_mc", {}), monte_carlo),
    "monte carlo control": (("mc_control", {}), monte_carlo),
    "residual gradient": (("residual_gradient", {}), residual),
}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", RULES)
def test_kernel_follows_its_rule(name, seed):
    method, rule = RULES[name]
    control = method[0] in ("sarsa", "mc_control")
    weights, episodes = experience(seed, method, control, binary="replacing" in name)
    w = np.zeros(len(weights))
    for episode in episodes:
        w = rule(w, episode)
    assert w.any()
    np.testing.assert_allclose(weights, w, atol=1e-10)  # lazy traces give up four digits of sixteen


@pytest.mark.parametrize("seed", range(6))
def test_tdc_follows_its_rule(seed):
    weights, episodes = experience(seed, ("tdc", {"beta": 0.05}))
    w, h = np.zeros((2, FEATURES))
    for x, rho, r, x_next, _ in (step for episode in episodes for step in episode):
        delta = r + GAMMA * w @ x_next - w @ x
        w = w + ALPHA * rho * (delta * x - GAMMA * (h @ x) * x_next)
        h = h + 0.05 * rho * (delta - h @ x) * x
    np.testing.assert_allclose(weights, w, atol=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_q_learning_follows_its_rule(seed):
    problem = random_problem(np.random.default_rng(seed), max_steps=7)
    learning = start(problem, "table", ("q_learning", {"alpha": 0.3, "epsilon": 0.5}), seed=seed)
    q = np.zeros((5, 2))
    for s, a, r, s_next, terminated, _ in trajectory(learning, 200):
        future = 0 if terminated else q[int(s_next[0]) - 1].max()
        q[int(s[0]) - 1, a] += 0.3 * (r + GAMMA * future - q[int(s[0]) - 1, a])
    np.testing.assert_allclose(learning.snapshot()["action_values"], q, atol=1e-12)


def weights(approximator, method, seed):
    walk = ("random_walk", {"states": 20, "jump": 3})
    return run(
        walk, approximator, (method[0], {"alpha": 0.01, **method[1]}), seed=seed, episodes=30
    )["weights"]


@given(
    seeds,
    st.sampled_from(["accumulating", "replacing", "true_online"]),
    st.sampled_from(["td", "sarsa"]),
)
def test_lambda_zero_is_one_step(seed, trace, kind):
    np.testing.assert_allclose(
        weights("tiles", traced(kind, 0, trace), seed),
        weights("tiles", (kind, {}), seed),
        atol=1e-12,
    )


@given(seeds, st.sampled_from(["tiles", "network"]))
def test_looking_all_the_way_ahead_is_monte_carlo(seed, approximator):
    expected = weights(approximator, ("gradient_mc", {}), seed)
    for method in (traced("td", 1, "forward"), ("td", {"n": 5000})):
        np.testing.assert_allclose(weights(approximator, method, seed), expected, atol=1e-10)


@given(seeds)
def test_special_cases_of_features(seed):
    def learn(kind, **settings):
        return weights((kind, settings), ("td", {}), seed).tolist()

    assert learn("tiles", tilings=1, tiles=5) == learn("aggregation", groups=5)
    assert learn("spline", degree=0, intervals=5) == learn("aggregation", groups=5)
    assert (
        learn("table")
        == learn("aggregation", groups=20)
        == learn("matrix", rows=np.eye(20).tolist())
    )


@pytest.mark.parametrize(
    "name", [name for name in RULES if "replacing" not in name and "online" not in name]
)
def test_a_network_without_hidden_layers_learns_as_linear_features_do(name):
    """Its weights are a bias and then one for each state, by action."""
    kind, settings = RULES[name][0]
    problem, method = random_problem(np.random.default_rng(1)), (kind, {"alpha": 0.02, **settings})
    rows = np.column_stack([np.ones(5), np.eye(5)]).tolist()
    linear = run(problem, ("matrix", {"rows": rows}), method, steps=500)["weights"]
    network = run(problem, ("network", {"hidden": [], "initial_weights": 0}), method, steps=500)[
        "weights"
    ]
    np.testing.assert_allclose(network.reshape(6, -1).T.ravel(), linear, atol=1e-10)
