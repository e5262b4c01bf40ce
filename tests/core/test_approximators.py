import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import BSpline

from specs import run, start
from valuescope.approximators.approximation import Approximation
from valuescope.runs import questions

FAMILIES = [
    "aggregation",
    "coarse",
    "tiles",
    "rbf",
    "polynomial",
    "fourier",
    "wavelet",
    "spline",
    "random_fourier",
    "network",
]
SQUARE = ("target", {"dimensions": 2})
POINTS = np.random.default_rng(0).random((50, 2))


def features(environment, approximator, states):
    approximation = start(environment, approximator, "td").approximation
    table = approximation.tabulate(np.array(states, float))
    return table.matrix(approximation.size.features).toarray()


def products(first, second):
    return np.einsum("si,sj->sij", first, second).reshape(len(first), -1)


def test_tilings_are_shifted_by_odd_multiples():
    tilings = start("mountain_car", "tiles", "sarsa").problem["tilings"]
    shifts = [(-0.07 - tiling["edges"][1][0]) / (0.14 / 8) * 8 for tiling in tilings]
    assert shifts == pytest.approx([0, 3, 6, 1, 4, 7, 2, 5])


@pytest.mark.parametrize("state", [[0.5, 0.07], [-1.2, -0.07], [9, -9], [-1e12, 1e12]])
def test_one_tile_of_each_tiling_is_on_at_the_edges_and_beyond(state):
    (x,) = features("mountain_car", "tiles", [state])
    assert x.reshape(8, 81).sum(axis=1).tolist() == x.reshape(8, 81).max(axis=1).tolist() == [1] * 8


@given(
    st.integers(1, 20),
    st.lists(st.integers(1, 6), min_size=2, max_size=2),
    st.sampled_from(["asymmetric", "uniform", "random"]),
    st.booleans(),
)
def test_the_tiles_that_are_on_are_the_drawn_ones_around_the_state(
    tilings, tiles, offsets, stripes
):
    settings = {"tilings": tilings, "tiles": tiles, "offsets": offsets, "stripes": stripes}
    learning = start(SQUARE, ("tiles", settings), "td")
    for state in POINTS[:5]:
        around = [
            tiling["first"]
            + np.ravel_multi_index(
                [
                    np.searchsorted(edges, u) - 1
                    for edges, u in zip(tiling["edges"], state, strict=True)
                ],
                [len(edges) - 1 for edges in tiling["edges"]],
            )
            for tiling in learning.problem["tilings"]
        ]
        assert questions.probe(learning, state.tolist())["index"].tolist() == around


def test_uniform_offsets_smear_an_update_along_the_diagonal():
    def lopsidedness(offsets):
        learning = start(SQUARE, ("tiles", {"offsets": offsets, "tiles": 4}), "td")
        footprint = questions.probe(learning, [0.51, 0.51])["footprint"]
        assert footprint[32, 32] == pytest.approx(1)
        return np.trace(footprint) / np.trace(footprint[::-1], offset=1)

    assert lopsidedness("uniform") > 1.4 > lopsidedness("asymmetric")


@pytest.mark.parametrize("family", FAMILIES)
def test_unbounded_velocities_get_different_finite_features(family):
    X = features("cart_pole", family, [[0, 0, 0, -1], [0, 0, 0, 1], [0, 1e9, 0, -1e9]])
    assert np.isfinite(X).all()
    assert np.abs(X[0] - X[1]).max() > 0.01


def test_gaussians_on_the_chain():
    X = features("chain_walk", ("rbf", {"sigma": 4}), np.arange(1, 51)[:, None])
    distances = np.arange(1, 51)[:, None] - np.arange(3, 50, 5)
    assert pytest.approx(np.column_stack([np.ones(50), np.exp(-(distances**2) / 32)])) == X


def test_gaussians_with_their_own_centres_and_widths():
    settings = {"centers": [[0.2, 0.9]], "sigma": [0.1, 0.5], "constant": False}
    assert features(SQUARE, ("rbf", settings), [[0.3, 0.4]]) == pytest.approx(np.exp([[-1]]))


@given(st.integers(1, 20), st.floats(0.005, 3), st.booleans())
def test_gaussians_equal_the_librarys_exponential_far_into_their_tails(count, sigma, constant):
    """An exponent near −700 is rounded by 10⁻¹³, which becomes its power's relative error."""
    settings = {"centers": POINTS[:count].tolist(), "sigma": sigma, "constant": constant}
    bumps = np.exp(-np.square((POINTS[:, None] - POINTS[:count]) / sigma).sum(axis=2) / 2)
    expected = np.hstack([np.ones((len(POINTS), constant * 1)), bumps])
    X = features(SQUARE, ("rbf", settings), POINTS)
    assert pytest.approx(expected, rel=1e-12, abs=1e-306) == X


@given(st.integers(1, 8), st.integers(0, 999))
def test_linear_outputs_equal_a_matrix_product_while_a_trace_is_owed(outputs, seed):
    spec = start(SQUARE, ("tiles", {"tilings": 3, "tiles": 2}), "td").spec
    approximation = Approximation(spec.approximator, spec.environment, outputs, 0)
    f, rng = approximation.f, np.random.default_rng(seed)
    f.w[:], f.z[:], f.owed = rng.normal(size=len(f.w)), rng.normal(size=len(f.w)), seed % 3 / 2
    X = approximation.tabulate(POINTS).matrix(f.features)
    W = (f.w + f.owed * f.z).reshape(outputs, -1)
    assert approximation.at(POINTS) == pytest.approx(X @ W.T, abs=1e-13)


def test_polynomials():
    x, y = (np.vander(u, 4, increasing=True) for u in POINTS.T)
    assert features(SQUARE, ("polynomial", {"degree": 3}), POINTS) == pytest.approx(products(x, y))
    apart = ("polynomial", {"degree": 3, "interactions": False})
    assert features(SQUARE, apart, POINTS) == pytest.approx(np.hstack([x, y[:, 1:]]))


def test_the_fourier_basis():
    c = np.array([(i, j) for i in range(4) for j in range(4)])
    assert features(SQUARE, ("fourier", {"order": 3}), POINTS) == pytest.approx(
        np.cos(np.pi * POINTS @ c.T)
    )


@pytest.mark.parametrize("degree", range(5))
def test_splines_equal_scipys(degree):
    knots = np.arange(-degree, 5 + degree + 1) / 5
    x, y = (BSpline.design_matrix(u, knots, degree).toarray() for u in POINTS.T)
    assert features(
        SQUARE, ("spline", {"intervals": 5, "degree": degree}), POINTS
    ) == pytest.approx(products(x, y))


def test_haar_wavelets():
    X = features("target", ("wavelet", {"levels": 2}), [[0.1], [0.3], [0.6], [0.9]])
    assert X.tolist() == [[1, 1, 1, 0], [1, 1, -1, 0], [1, -1, 0, 1], [1, -1, 0, -1]]


def test_random_cosines_approximate_a_gaussian_kernel():
    X = features(SQUARE, ("random_fourier", {"features": 4000, "length_scale": 0.3}), POINTS)
    squared = np.square(POINTS[:, None] - POINTS).sum(axis=2)
    assert (
        pytest.approx(np.exp(-squared / 0.18), abs=0.07) == X @ X.T
    )  # the standard error is 0.016


def test_coarse_intervals_and_ellipses():
    X = features("target", ("coarse", {"features": 5, "radius": 0.25}), [[0.02], [0.5]])
    assert X.tolist() == [[1, 0, 0, 0, 0], [0, 1, 1, 1, 0]]
    wide = ("coarse", {"features": 2000, "radius": [0.3, 0.05]})
    middle, beside, above = features(SQUARE, wide, [[0.5, 0.5], [0.61, 0.5], [0.5, 0.61]])
    assert middle.sum() == pytest.approx(2000 * np.pi * 0.3 * 0.05, rel=0.1)
    assert middle @ beside > 0 == middle @ above


ACTIVATIONS = {
    "relu": lambda h: h.clip(0),
    "tanh": np.tanh,
    "sigmoid": lambda h: 1 / (1 + np.exp(-h)),
}


@given(
    st.lists(st.integers(1, 70), max_size=3),
    st.sampled_from(list(ACTIVATIONS)),
    st.integers(0, 999),
)
def test_a_network_equals_its_matrix_products(hidden, activation, seed):
    network = ("network", {"hidden": hidden, "activation": activation})
    approximation = start("mountain_car", network, "sarsa", seed=seed).approximation
    w, h = approximation.weights(), 2 * POINTS - 1
    for layer, units in enumerate([*hidden, 3]):
        block, w = np.split(w, [(1 + h.shape[1]) * units])
        h = block[:units] + h @ block[units:].reshape(-1, units)
        h = ACTIVATIONS[activation](h) if layer < len(hidden) else h
    assert approximation.at([-1.2, -0.07] + POINTS * [1.7, 0.14]) == pytest.approx(h, abs=1e-11)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh"])
def test_a_unit_equals_the_librarys_function_over_its_whole_range(activation):
    """One unit whose sum is 100 times the first input, passed on as it is."""
    settings = {"hidden": [1], "activation": activation, "initial_weights": [0, 100, 0, 0, 1]}
    approximation = start("mountain_car", ("network", settings), "td").approximation
    u = np.linspace(0, 1, 2001)
    values = approximation.at(np.column_stack([-1.2 + 1.7 * u, 0 * u]))[:, 0]
    assert values == pytest.approx(ACTIVATIONS[activation](200 * u - 100), abs=1e-13)


@pytest.mark.parametrize(
    ("environment", "approximator", "algorithm", "state"),
    [
        *(("mountain_car", family, "sarsa", [-0.3, 0.02]) for family in FAMILIES[1:]),
        *(
            (
                "cart_pole",
                ("network", {"hidden": [35, 3, 17], "activation": a}),
                "sarsa",
                [1, -1, 0.1, 2],
            )
            for a in ACTIVATIONS
        ),
        ("baird", ("network", {"hidden": [4]}), "td", [3]),
        ("spiral", ("spiral", {"initial_weights": 7.5}), "td", [2]),
    ],
    ids=str,
)
def test_gradients_agree_with_finite_differences(environment, approximator, algorithm, state):
    approximation = start(environment, approximator, algorithm).approximation
    w, state, a = approximation.f.w, np.array(state, float), approximation.outputs - 1
    w += np.random.default_rng(0).normal(0, 0.1, len(w))
    gradient, table = approximation.gradient(state, a), approximation.tabulate(state[None])
    for i, weight in enumerate(w.copy()):
        ends = []
        for w[i] in (weight + 1e-6, weight - 1e-6, weight):
            ends.append(approximation.evaluate(table)[0, a])
        assert gradient[i] == pytest.approx((ends[0] - ends[1]) / 2e-6, abs=1e-7)


def test_a_networks_update_in_place_is_its_gradient():
    learning = start("target", ("network", {"hidden": [20, 20]}), ("td", {"alpha": 0.01}))
    state, before = learning.world.state.copy(), learning.approximation.weights()
    gradient, value = (
        learning.approximation.gradient(state, 0),
        learning.approximation.at(state[None]),
    )
    learning.advance({"steps": 1})
    expected = before + 0.01 * (learning.world.reward - value[0, 0]) * gradient
    assert learning.approximation.weights() == pytest.approx(expected, abs=1e-14)


def test_a_frozen_network_changes_only_its_last_layer():
    network = ("network", {"hidden": [5, 7], "frozen": True, "activation": "tanh"})
    before, after = (run("target", network, "td", steps=n)["weights"] for n in (0, 100))
    assert np.flatnonzero(before != after).tolist() == list(range(len(before) - 8, len(before)))


def test_a_slice_holds_the_other_axes_still():
    learning = start("cart_pole", "network", "sarsa")
    picture = questions.slice_through(learning, (3, 0), [9, 0.5, -0.1, 9])
    omega, x = picture["axes"][0][4], picture["axes"][1][30]
    answer = questions.query(learning, [[x, 0.5, -0.1, omega]])
    assert picture["action_values"][4, 30] == pytest.approx(answer["action_values"][0])
