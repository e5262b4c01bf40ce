"""How long going back takes, and what keeping the record costs, through REST."""

import random
import time
from collections.abc import Iterator

from benchmarks.harness import Peers, Row, Server, milliseconds, seconds, server, spec

LECTURE_RUNS = {
    "walk, 100,000 episodes": spec("random_walk", "aggregation", "gradient_mc", episodes=100_000),
    "car, 100,000 episodes": spec("mountain_car", "tiles", "sarsa", episodes=100_000),
    "car, a network, 1,000,000 steps": spec("mountain_car", "network", "sarsa", steps=10**6),
    "chain, LSPI": spec("chain_walk", "rbf", "lspi"),
}
_NO_RECORD = """
from valuescope.runs.checkpoints import Checkpoints
from valuescope.service.keeper import Keeper
async def nothing(*_, **__): pass
Checkpoints.due, Keeper.save = lambda *_: False, nothing
"""


def _rewinds(running: Server, name: str) -> Iterator[float]:
    run = running.launch(LECTURE_RUNS[name])
    ended = running.api.get(run, params={"wait": 600}).json()
    unit = "iteration" if ended["iterations"] else "step"
    for position in random.Random(0).choices(range(ended[f"{unit}s"]), k=30):
        began = time.perf_counter()
        running.api.get(f"{run}/snapshot", params={unit: position}).raise_for_status()
        yield time.perf_counter() - began


def rows(_: Peers) -> Iterator[Row]:
    with server() as running:
        for name in LECTURE_RUNS:
            yield Row(f"Rewind: {name}", milliseconds(list(_rewinds(running, name))))
    car = LECTURE_RUNS["car, 100,000 episodes"]
    with server(one_core=True) as usual, server(one_core=True, prelude=_NO_RECORD) as bare:
        ratios = [
            seconds(lambda _: usual.finish(car), 1) / seconds(lambda _: bare.finish(car), 1)
            for _ in range(5)
        ]
    yield Row("Checkpoints and saving, on the car", f"{sorted(ratios)[2] - 1:.0%} more time")
