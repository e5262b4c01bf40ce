"""Allowances that are spent in bursts, and come back at a steady rate."""

import time

_FEW = 1_000


class Bucket:
    def __init__(self, size: float, per_second: float) -> None:
        self._size, self._per_second = size, per_second
        self._full_at = 0.0

    @property
    def is_full(self) -> bool:
        return self._full_at <= time.monotonic()

    def spend(self, amount: float) -> None:
        """It may go into debt."""
        self._full_at = max(self._full_at, time.monotonic()) + amount / self._per_second

    def seconds_until(self, amount: float = 0) -> float:
        """How long until it holds this much."""
        return max(0, self._full_at - time.monotonic() - (self._size - amount) / self._per_second)


class Buckets:
    """One for each name. Full ones are forgotten, as a new one is the same."""

    def __init__(self, size: float, per_second: float) -> None:
        self._size, self._per_second = size, per_second
        self._by_name: dict[str, Bucket] = {}
        self._tidy_at = _FEW

    def __getitem__(self, name: str) -> Bucket:
        if len(self._by_name) > self._tidy_at:
            self._by_name = {name: b for name, b in self._by_name.items() if not b.is_full}
            self._tidy_at = _FEW + 2 * len(self._by_name)
        if name not in self._by_name:
            self._by_name[name] = Bucket(self._size, self._per_second)
        return self._by_name[name]
