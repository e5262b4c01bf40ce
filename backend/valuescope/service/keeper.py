"""Where a hosted run's numbers are: awake in memory, or asleep in the store."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from valuescope.native.cache import source_digest
from valuescope.runs.datasets import Finder
from valuescope.runs.encoding import from_state_bytes, to_json, to_state_bytes
from valuescope.runs.files import Results, differences, read_results, results_of
from valuescope.runs.launch import build
from valuescope.runs.run import Past, Run
from valuescope.runs.spec import Amount, Spec, parse
from valuescope.service import quotas
from valuescope.service.errors import ConflictError
from valuescope.service.owners import CALLER, PRESENTER
from valuescope.service.pace import Streams
from valuescope.service.store import Row, RunStore, Saved
from valuescope.service.turns import Turns
from valuescope.settings import listing
from valuescope.work import Work, carry_on

T = TypeVar("T")


@dataclass(frozen=True)
class Host:
    """What the runs of a server share."""

    store: RunStore
    find_dataset: Finder
    turns: Turns
    streams: Streams
    make_room: Callable[[str, int], None]
    """Raises `FullError` unless an owner can hold so many more bytes."""


@dataclass
class _Rewinding:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    replica: Run | None = None


class Keeper:
    """All work on the run happens in a thread, under one lock.

    It is done in the turns of `by`, or of the caller. Building the run falls to its owner.
    """

    def __init__(self, row: Row, host: Host, spec: Spec | None = None, origin: Past | None = None):
        """A fork has an `origin`. Any other run starts from what is stored of it, if anything."""
        self.run: Run | None = None
        self.lock = asyncio.Lock()
        self.nbytes = spec.nbytes() if spec else 0
        """Held now, or about to be."""
        self._row, self._host, self._spec, self._origin = row, host, spec, origin
        self._waking: asyncio.Task[Run] | None = None
        self._users = 0
        self._stored: set[int] = set()
        self._rewinding = {True: _Rewinding(), False: _Rewinding()}
        """The presenter's, and the one that visitors share."""

    async def compute(self, work: Callable[[], T], by: str | None = None) -> T:
        """For work that needs no lock."""
        return await self._host.turns.compute(work, by)

    async def spec(self, by: str | None = None) -> Spec:
        row, find = self._row, self._host.find_dataset
        self._spec = self._spec or await self.compute(lambda: parse(row.spec, find), by)
        return self._spec.model_copy(update={"stop": Amount(**row.spec["stop"])})

    async def blank(self, by: str | None = None) -> Run:
        """The same run, before it has learnt anything."""
        spec = await self.spec(by)
        run = await self.compute(lambda: build(spec, self._row.edits), by)
        if self._row.owner != PRESENTER:
            run.checkpoints.budget = quotas.CHECKPOINT_BYTES
        return run

    async def stored_results(self, by: str | None = None) -> Results | None:
        content = await self._host.store.results(self._row.id)
        return await self.compute(lambda: read_results(content), by) if content else None

    async def _catch_up(self, run: Run, position: int, by: str) -> None:
        while run.behind(position):
            async with self._host.turns.slice(by):
                await asyncio.to_thread(run.replay, position)

    async def _wake(self) -> Run:
        owner = self._row.owner
        if not self.nbytes:
            needed = (await self.spec(owner)).nbytes()
            self._host.make_room(owner, needed)
            self.nbytes = needed
        run, past = await self.blank(owner), self._origin
        position = self._row.progress[run.unit]
        if results := await self.stored_results(owner):
            stored = await self._host.store.checkpoints(self._row.id, source_digest())
            past = Past({at: from_state_bytes(b) for at, b in stored.items()}, results["curves"])
            self._stored = set(stored)
        if past:
            await self.compute(lambda: run.inherit(past, position), owner)
        await self._catch_up(run, position, owner)
        if results and (
            wrong := await self.compute(lambda: list(differences(results, run)), owner)
        ):
            raise ConflictError(
                f"replaying this run here gives other {listing(wrong[:3])}, as it can on another "
                "version or machine. Its results are kept, but it cannot go on, back or be queried"
            )
        self.run, self._origin = run, None
        return run

    def _woken(self, _: object) -> None:
        self._waking = None
        self.nbytes *= self.run is not None

    @asynccontextmanager
    async def awake(self) -> AsyncIterator[Run]:
        """Builds the run if need be, and keeps it from sleeping meanwhile."""
        self._users += 1
        try:
            if self.run is None:
                if self._waking is None:
                    self._waking = asyncio.create_task(self._wake())
                    self._waking.add_done_callback(self._woken)
                (waking,), _ = await asyncio.wait([self._waking])
                if waking.cancelled():
                    raise ConflictError("the run was stopped before it had been rebuilt")
                yield waking.result()
            else:
                yield self.run
        finally:
            self._users -= 1

    def stop_waking(self) -> None:
        if self._waking:
            self._waking.cancel()

    @property
    def in_use(self) -> bool:
        return bool(self._users)

    def sleep(self) -> None:
        """Gives up the memory. Whatever has not been saved would be learnt again."""
        self.run, self.nbytes = None, 0
        for rewinding in self._rewinding.values():
            rewinding.replica = None
        if self._row.dataset:
            self._spec = None

    async def look(self, read: Callable[[Run], T], by: str | None = None) -> T:
        """Calls `read` between two slices."""
        async with self.awake() as run:
            return await asyncio.shield(self._exclusively(lambda: read(run), by))

    async def look_slowly(self, begin: Callable[[Run], Work[T]]) -> T:
        """For long work that shares the run's memory. The run learns between its slices."""
        async with self.awake():
            work = await self.look(begin)
            while not (results := await self.look(lambda _: carry_on(work))):
                pass
            return results[0]

    async def _exclusively(self, work: Callable[[], T], by: str | None) -> T:
        async with self._host.turns.job(CALLER.get() if by is None else by), self.lock:
            return await asyncio.to_thread(work)

    async def look_back(self, position: int | None, read: Callable[[Run], T]) -> T:
        """Calls `read` on a copy of the run as it was at an earlier position. None is now."""
        if position is None:
            return await self.look(read)
        rewinding = self._rewinding[CALLER.get() == PRESENTER]
        async with rewinding.lock, self.awake():
            spare, rewinding.replica = rewinding.replica, None
            replica = await self.look(lambda run: run.toward(position, spare))
            await self._catch_up(replica, position, CALLER.get())
            if replica.copies_share_memory:
                answer = await self.look(lambda _: read(replica))
            else:
                answer = await self.compute(lambda: read(replica))
            rewinding.replica = replica
            return answer

    def _to_save(self, run: Run) -> Saved:
        results, states = results_of(run), run.past().checkpoints
        positions = list(states)[-1:] if self._row.ephemeral else list(states)
        new = {at: to_state_bytes(states[at]) for at in positions if at not in self._stored}
        return Saved(to_json(results), source_digest(), positions, new)

    async def save(self, run: Run, **columns: object) -> None:
        """The caller holds the lock."""
        saved = await asyncio.to_thread(self._to_save, run)
        await self._host.store.update(self._row.id, saved, **columns)
        self._stored = set(saved.positions)
