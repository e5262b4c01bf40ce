"""How much of the server the presenter may hold, how much each visitor, and how much all visitors.

Visitors are counted apart from the presenter, so no class can crowd the presenter out.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from valuescope import limits
from valuescope.runs.spec import Spec
from valuescope.service.errors import FullError, TooLargeError
from valuescope.service.owners import PRESENTER

MB = 2**20
Holdings = Callable[[], Iterable[tuple[str, int]]]
"""Gives an owner and an amount for each thing that is held."""


class Held(NamedTuple):
    own: float
    """By one owner."""
    shared: float
    """By all visitors."""


@dataclass(frozen=True)
class Quota:
    what: str
    advice: str
    presenter: float
    visitor: int
    visitors: int
    unit: int = 1

    def excess(self, owner: str, held: Held) -> Held:
        if owner == PRESENTER:
            return Held(held.own - self.presenter, -math.inf)
        return Held(held.own - self.visitor, held.shared - self.visitors)

    def require_within(self, owner: str, held: Held) -> None:
        def amount(most: float) -> str:
            return f"{most / self.unit:,.0f} {self.what}"

        own, shared = self.excess(owner, held)
        if own > 0 and owner == PRESENTER:
            raise FullError(f"the limit of {amount(self.presenter)} is reached: {self.advice}")
        if own > 0:
            raise FullError(
                f"a visitor's limit of {amount(self.visitor)} is reached: {self.advice}"
            )
        if shared > 0:
            raise FullError(
                f"the visitors' limit of {amount(self.visitors)} in all is reached: "
                "try again later, or ask the presenter to make room"
            )


LIVE_RUNS = Quota(
    "unfinished runs", "stop or delete one, or launch many as a study", limits.LIVE_RUNS, 32, 2_000
)
KEPT_RUNS = Quota("runs", "delete some", limits.KEPT_RUNS, 250, 10_000)
PAGE_RUNS = Quota("throwaway runs", "close some pages", limits.KEPT_RUNS, 100, 5_000)
LIVE_STUDIES = Quota("running studies", "stop one, or let it end", limits.LIVE_STUDIES, 4, 100)
KEPT_STUDIES = Quota("studies", "delete some", limits.KEPT_STUDIES, 50, 5_000)
PAGE_STUDIES = Quota("throwaway studies", "close some pages", limits.KEPT_STUDIES, 20, 500)
DATASETS = Quota("datasets", "delete some, and the runs on them", limits.DATASETS, 20, 3_000)
DATASET_SPACE = Quota(
    "MB of datasets", DATASETS.advice, limits.ALL_DATASET_BYTES, 100 * MB, 2048 * MB, MB
)
STREAMS = Quota("viewers", "close some pages", limits.VIEWERS, 32, 3_000)
MEMORY = Quota(
    "MB of memory", "pause or stop some runs", limits.MEMORY_BYTES, 256 * MB, 900 * MB, MB
)
UPLOADS = Quota("MB being uploaded", "send one file at a time", math.inf, 64 * MB, 256 * MB, MB)
DISK = Quota(
    "MB stored", "delete some runs, studies or datasets", math.inf, 128 * MB, 4096 * MB, MB
)

# The rest are for one visitor.
CPU_SECONDS, CPU_SECONDS_AN_HOUR = 600, 600
REQUESTS, REQUESTS_A_SECOND = 200, 50
BODY_BYTES, RUN_FILE_BYTES, DATASET_BYTES = 1 * MB, 8 * MB, 32 * MB
CHECKPOINT_BYTES = 1 * MB
WEIGHTS, STATES, QUERY_STATES, STUDY_RESULTS = 150_000, 10_000, 10_000, 200


def require_size(owner: str, size: int, most: int, what: str) -> None:
    if owner != PRESENTER and size > most:
        raise TooLargeError(
            f"this needs {size:,} {what}, and a visitor's limit is {most:,}: "
            "make it smaller, or run Valuescope on your own computer"
        )


def require_small(owner: str, spec: Spec) -> None:
    space, outputs = spec.environment.space, spec.algorithm.outputs(spec.environment)
    require_size(owner, spec.approximator.weight_count(space, outputs), WEIGHTS, "weights")
    require_size(owner, space.states or 0, STATES, "states")
    require_size(owner, math.ceil(spec.nbytes() / MB), MEMORY.visitor // MB, MEMORY.what)


class Ledger:
    """Asks whatever holds a resource how much it holds, so there is no count to keep in step."""

    def __init__(self) -> None:
        self._holdings: dict[Quota, list[Holdings]] = {}

    def count(self, quota: Quota, holdings: Holdings) -> None:
        self._holdings.setdefault(quota, []).append(holdings)

    def held(self, quota: Quota, owner: str, more: int) -> Held:
        """As it would be if this owner had so much more."""
        own = shared = more
        for holdings in self._holdings[quota]:
            for holder, amount in holdings():
                if holder == owner:
                    own += amount
                if holder != PRESENTER:
                    shared += amount
        return Held(own, shared)

    def require_room(self, quota: Quota, owner: str, more: int = 1) -> None:
        quota.require_within(owner, self.held(quota, owner, more))
