"""Collects the transitions that `Data` describes."""

import numpy as np

from valuescope import limits
from valuescope.algorithms.agent import Agent, epsilon_greedy
from valuescope.algorithms.data import Data
from valuescope.algorithms.lens import Lens, lens_rows
from valuescope.algorithms.policies import behave, fixed_policy
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.function import encode
from valuescope.approximators.regression import FitError
from valuescope.environments.base import Environment
from valuescope.environments.sampling import Transitions, empty_transitions, place, record_step
from valuescope.environments.world import begin
from valuescope.native import Matrix, Struct, kernel
from valuescope.native.random import Purpose, generator, stream
from valuescope.work import Work, affordable, in_slices


class Harvest(Struct):
    agent: Agent
    out: Transitions
    placed: bool
    """Each step begins in the state that is already in its row."""
    episodes_left: int
    rows: int = 0


@kernel
def follow(harvest: Harvest, stop: int) -> None:
    """Fills the rows up to `stop`. No transition joins two episodes."""
    agent, out, world = harvest.agent, harvest.out, harvest.agent.world
    while harvest.rows < stop and harvest.episodes_left:
        if harvest.placed:
            place(world, out.states[harvest.rows])
        elif world.over:
            begin(world)
        if agent.control:
            encode(agent.f, world.state, agent.x)
            action = epsilon_greedy(agent, agent.x)
        else:
            action = behave(agent.policy, world.state, agent.rng)
        record_step(world, action, out, harvest.rows)
        harvest.rows += 1
        if world.over and not harvest.placed:
            world.episodes += 1
            harvest.episodes_left -= 1


def sample_bytes(active: int, dimensions: int) -> int:
    """Roughly what a method holds for each transition, with its features."""
    return 36 * active + 48 * dimensions + 100


def most_samples(active: int, dimensions: int) -> int:
    most = min(limits.SAMPLES, limits.STORED_FEATURES // max(active, dimensions))
    return affordable(most, sample_bytes(active, dimensions))


class Source:
    def __init__(self, data: Data, environment: Environment, behavior: Matrix, seed: int) -> None:
        self.data, self.environment = data, environment
        self.rng = generator(seed, Purpose.DATA)
        self.held: list[Transitions] = [data.logged] if data.logged else []
        """What the learner is using now."""
        self._policy = fixed_policy(behavior, behavior)
        self._choices = stream(seed, Purpose.AGENT)
        if not data.logged:
            self._world = environment.world(stream(seed, Purpose.ENVIRONMENT))

    def counts(self) -> dict[str, int]:
        if logged := self.data.logged:
            ends = np.count_nonzero(logged.terminated | logged.truncated)
            return {"steps": len(logged.rewards), "episodes": int(ends)}
        return {"steps": self._world.steps, "episodes": self._world.episodes}

    def _uniform_states(self, count: int) -> Matrix:
        space, model = self.environment.space, self.environment.model()
        if space.states and model:
            return self.rng.choice(self.environment.drawn()[model.even > 0], count)
        return space.low + space.width * self.rng.random((count, space.dimensions))

    def gather(
        self, q: Approximation, epsilon: float | None = None, keep: bool = False
    ) -> Work[Transitions]:
        """By the behaviour policy or, given `epsilon`, ε-greedily on q.

        The new transitions replace those `held`, unless they are to be kept.
        """
        data, dimensions = self.data, q.space.dimensions
        if data.logged:
            return data.logged
        earlier = self.held if keep else []
        most = most_samples(q.size.active, dimensions) if data.episodes else limits.SAMPLES
        room = min(most, limits.SAMPLES - sum(len(part.rewards) for part in earlier))
        out = empty_transitions(min(room, data.steps or data.uniform or room), dimensions)
        if data.uniform:
            out.states[:] = self._uniform_states(len(out.states))
        x = q.new_features()
        agent = Agent(
            world=self._world, f=q.f, x=x, x_next=x, rng=self._choices, policy=self._policy,
            control=epsilon is not None, epsilon=epsilon or 0.0, alpha=0.0, power=0,
            lens=Lens(rows=lens_rows(0)),
        )  # fmt: skip
        harvest = Harvest(
            agent=agent, out=out, placed=bool(data.uniform), episodes_left=data.episodes or -1
        )

        def advance(_: int, stop: int) -> bool:
            follow(harvest, stop)
            return not harvest.episodes_left

        yield from in_slices(advance, len(out.rewards))
        if harvest.episodes_left > 0 or harvest.rows < (data.steps or data.uniform or 0):
            raise FitError(
                f"the data outgrew the {most:,} transitions that can be held: "
                "ask for less, or cut episodes short with `environment.max_steps`"
            )
        out, self._world.over = out.part(0, harvest.rows), True
        cut = slice(None) if data.uniform else -1
        out.truncated[cut] = ~out.terminated[cut]
        self.held = [*earlier, out]
        return out
