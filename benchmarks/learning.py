"""Steps per second of the incremental methods, through REST, with the server on one core."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.harness import Peers, Row, Server, seconds, server, spec

GROUPS = {"kind": "aggregation", "groups": 10}
SARSA = {"kind": "sarsa", "alpha": 0.5 / 8}
TRACES = SARSA | {"lambda": 0.9, "trace": "replacing"}
NETWORK = {"kind": "network", "hidden": [32, 32], "activation": "relu"}
DISCOUNTED_CAR = {"kind": "mountain_car", "gamma": 0.99, "max_steps": 5000}
EXPLORING = {"kind": "sarsa", "alpha": 1e-3, "epsilon": 0.1}
WORK = {
    "Gradient MC, walk, 10 groups": (
        spec("random_walk", GROUPS, {"kind": "gradient_mc", "alpha": 2e-5}, steps=8_300_000),
        "w1 1 8300000",
    ),
    "TD(0), walk, 10 groups": (
        spec("random_walk", GROUPS, {"kind": "td", "alpha": 2e-4}, steps=8_300_000),
        "w2 1 8300000",
    ),
    "Sarsa, car, 8 tilings": (
        spec("mountain_car", "tiles", SARSA, steps=2_000_000),
        "w3fused 1 2000000 lean",
    ),
    "Sarsa(0.9), car, 8 tilings": (
        spec("mountain_car", "tiles", TRACES, steps=2_000_000),
        "w3lam 1 500000 lean",
    ),
    "Sarsa, car, 2-32-32-3 network": (
        spec(DISCOUNTED_CAR, NETWORK, EXPLORING, steps=1_000_000),
        "w6 1 1000000 lean",
    ),
}


def _rate(running: Server, written: dict[str, Any]) -> float:
    """From the launch request to the reply that says it has finished."""
    steps: int = written["stop"]["steps"]
    return steps / seconds(lambda seed: running.finish(written | {"seed": seed}), 5)


def rows(peers: Peers) -> Iterator[Row]:
    with server(one_core=True) as running:
        for name, (written, arguments) in WORK.items():
            yield peers.race(name, partial(_rate, running, written), arguments)
        for tiles in (32, 256):
            written = spec("mountain_car", {"kind": "tiles", "tiles": tiles}, TRACES, steps=10**7)
            name = f"Sarsa(0.9), car, {24 * (tiles + 1) ** 2:,} weights"
            yield Row(name, f"{_rate(running, written) / 1e6:.3g} M steps/s")
