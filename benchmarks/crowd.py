"""A class of students, as one process on loopback. They do what the page does, but draw nothing."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import httpx
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

_JOINING_SECONDS = 8
_SOCKET: dict[str, Any] = {"proxy": None, "compression": None, "max_size": None, "close_timeout": 0}


@dataclass
class Crowd:
    """`counts` are from `begins`, on the clock of `time.time`, until `ends`."""

    url: str
    presenters_run: str
    begins: float
    ends: float
    churns: bool
    counts: Counter[str] = field(default_factory=Counter)

    async def _listen(self, path: str, key: str, name: str, rng: random.Random) -> None:
        """One who churns leaves after a while, and may stop reading for 30 s before that."""
        address = self.url.replace("http", "ws") + path
        headers = {"Authorization": f"Bearer {key}"}
        async with connect(address, additional_headers=headers, **_SOCKET) as socket:
            leaves = time.time() + rng.uniform(10, 60) if self.churns else self.ends
            async for message in socket:
                now = time.time()
                if now > self.begins:
                    self.counts.update({name: 1, f"{name} bytes": len(message)})
                if now > leaves:
                    break
            if self.churns:
                socket.transport.pause_reading()
                await asyncio.sleep(30 * (rng.random() < 0.2))
                socket.transport.abort()

    async def _follow(self, key: str, rng: random.Random) -> None:
        while True:
            await self._listen("/api/hall/stream", key, "followed", rng)

    async def _experiment(self, api: httpx.AsyncClient, key: str, rng: random.Random) -> None:
        """Forks the presenter's run, and watches that at a pace of its own."""
        headers = {"Authorization": f"Bearer {key}"}
        while True:
            fork = {"pace": rng.choice([80, 250, 1000, 8000]), "ephemeral": True}
            reply = await api.post(f"{self.presenters_run}/fork", json=fork, headers=headers)
            run = f"/api/runs/{reply.raise_for_status().json()['id']}"
            with suppress(ConnectionClosed):
                await self._listen(f"{run}/stream?fps=40&format=light&brief=true", key, "own", rng)
            if rng.random() < 0.5:  # the others vanish, and leave the run to the server
                await api.delete(run, headers=headers)

    async def _student(self, number: int, experiments: bool) -> None:
        rng = random.Random(number)
        await asyncio.sleep(rng.uniform(0, _JOINING_SECONDS))
        async with httpx.AsyncClient(
            base_url=self.url, timeout=60, trust_env=False, verify=False
        ) as api:
            key = (await api.post("/api/visit")).json()["key"]
            own = [self._experiment(api, key, rng)] if experiments else []
            await asyncio.gather(self._follow(key, rng), *own)

    async def _attend(self, students: int, experimenters: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.ends - time.time()):
                await asyncio.gather(
                    *(self._student(n, n < experimenters) for n in range(students))
                )

    def attend(self, students: int, experimenters: int) -> Counter[str]:
        asyncio.run(self._attend(students, experimenters))
        return self.counts
