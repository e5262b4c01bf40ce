"""Small mazes with food to eat and ghosts to avoid, seen only through hand-made features."""

from typing import Literal, get_args

import numpy as np
from pydantic import Field, JsonValue
from scipy.sparse.csgraph import shortest_path

from valuescope.environments.base import Environment, Gamma, MaxSteps
from valuescope.environments.space import Axis, Space
from valuescope.environments.world import Dynamics, World
from valuescope.native import IndexRows, Indices, Matrix, Struct, Vector, constant, inline, kernel
from valuescope.native.random import below, uniform
from valuescope.settings import Items, Probability

LAYOUTS = {  # P is the player and G a ghost
    "courtyard": (
        "#########",
        "#P......#",
        "#.##.##.#",
        "#.......#",
        "#.##.##.#",
        "#......G#",
        "#########",
    ),
    "ladder": (
        "###########",
        "#....G....#",
        "#.#.###.#.#",
        "#.#.....#.#",
        "#.#.###.#.#",
        "#....P....#",
        "###########",
    ),
    "market": (
        "#############",
        "#G....#.....#",
        "#.###...###.#",
        "#.....#.....#",
        "#.##.###.##.#",
        "#.....P.....#",
        "#.###.#.###.#",
        "#..........G#",
        "#############",
    ),
}
MOVES = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
Feature = Literal["food", "ghost", "wall", "position"]
FOOD, GHOST, WALL, POSITION = range(4)
CAUGHT, CLEARED, BITE, DAWDLE = -10.0, 10.0, 1.0, -0.05


class Board(Struct):
    """Open cells are numbered. `World.hidden` has the player's, each ghost's, then the food."""

    neighbours: Matrix
    """By cell and move. A move into a wall leads to the same cell."""
    distances: Matrix
    outward: IndexRows
    """For each cell, every cell, with the nearest first."""
    positions: Matrix
    opening: Vector
    menu: Indices
    ghosts: int
    chase: float


@inline
def nearest_food(board: Board, world: World, cell: int) -> float:
    for other in board.outward[cell]:
        if world.hidden[1 + board.ghosts + other]:
            return float(board.distances[cell, other])
    return np.inf


@inline
def nearest_ghost(board: Board, world: World, cell: int) -> float:
    nearest = np.inf
    for g in range(1, 1 + board.ghosts):
        nearest = min(nearest, board.distances[cell, int(world.hidden[g])])
    return nearest


@inline
def observe(board: Board, world: World) -> None:
    here, d = int(world.hidden[0]), 0
    hunger = nearest_food(board, world, here)
    for feature in board.menu:
        for k in range(2 if feature == POSITION else 4):
            there = int(board.neighbours[here, k])
            if feature == FOOD:
                world.state[d] = nearest_food(board, world, there) < hunger
            elif feature == GHOST:
                world.state[d] = nearest_ghost(board, world, there) <= 1
            elif feature == WALL:
                world.state[d] = there == here
            else:
                world.state[d] = board.positions[here, k]
            d += 1


@inline
def ghost_step(board: Board, world: World, cell: int, player: int) -> int:
    """A random open neighbour; when the ghost is chasing, one that is closer to the player."""
    chasing = uniform(world.rng) < board.chase
    while True:
        there = int(board.neighbours[cell, below(world.rng, 4)])
        closer = board.distances[there, player] < board.distances[cell, player]
        if there != cell and (closer or not chasing):
            return there


@kernel
def start(board: Board, world: World) -> None:
    for i in range(len(board.opening)):
        world.hidden[i] = board.opening[i]
    observe(board, world)


@kernel
def move(board: Board, world: World, action: int) -> None:
    hidden = world.hidden
    hidden[0] = player = int(board.neighbours[int(hidden[0]), action])
    world.reward = BITE if hidden[1 + board.ghosts + player] else DAWDLE
    hidden[1 + board.ghosts + player] = 0
    if nearest_ghost(board, world, player) > 0:
        for g in range(1, 1 + board.ghosts):
            hidden[g] = ghost_step(board, world, int(hidden[g]), player)
    if nearest_ghost(board, world, player) == 0:
        world.reward, world.terminated = CAUGHT, True
    elif nearest_food(board, world, player) == np.inf:
        world.reward, world.terminated = CLEARED, True
    observe(board, world)


class Maze(Environment):
    """Eat all the food (+1 each, +10 for the last) before a ghost catches you (−10).

    The state is the chosen features and nothing else, so weights carry from one maze to another.
    """

    kind: Literal["maze"] = "maze"
    gamma: Gamma = 0.9
    max_steps: MaxSteps = 500
    layout: Literal["courtyard", "ladder", "market"] = "courtyard"
    """Which maze. `market` has two ghosts."""
    features: Items[Feature] = Field(["food", "ghost"], min_length=1, max_length=4)
    """Whether each move nears food, ends beside a ghost or hits a wall; and row and column."""
    chase: Probability = 0.5
    """The chance that a ghost steps toward the player, and not at random."""

    placeable = False
    duration = {"episodes": 2000}
    step_size = 0.05
    exploration = 0.02

    def _menu(self) -> list[str]:
        return [name for name in get_args(Feature) if name in self.features]

    def _cells(self, marks: str = "PG.") -> list[tuple[int, int]]:
        rows = enumerate(LAYOUTS[self.layout])
        return [(r, c) for r, row in rows for c, mark in enumerate(row) if mark in marks]

    @property
    def space(self) -> Space:
        parts = {name: ("row", "column") if name == "position" else MOVES for name in self._menu()}
        return Space(tuple(Axis(f"{name} {k}", 0, 1) for name in parts for k in parts[name]))

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(MOVES)

    def dynamics(self) -> Dynamics:
        cells = self._cells()
        number = {cell: i for i, cell in enumerate(cells)}
        neighbours = [
            [number.get((r + dr, c + dc), i) for dr, dc in MOVES.values()]
            for (r, c), i in number.items()
        ]
        pieces = [number[cell] for cell in self._cells("P") + self._cells("G")]
        opening = [*pieces, *(i != pieces[0] for i in number.values())]
        distances = shortest_path(np.eye(len(cells))[neighbours].max(axis=1), "D")
        board = Board(
            neighbours=constant(np.array(neighbours, float)),
            distances=constant(distances),
            outward=constant(distances.argsort().astype(np.uint32)),
            positions=constant((np.array(cells) - 1.0) / (np.max(cells, axis=0) - 1)),
            opening=constant(np.array(opening, float)),
            menu=constant(np.array([get_args(Feature).index(f) for f in self._menu()], np.uint32)),
            ghosts=len(pieces) - 1,
            chase=self.chase,
        )
        return Dynamics(start.bind(board), move.bind(board), hidden=len(opening))

    def scenery(self) -> dict[str, JsonValue]:
        return {"walls": [[mark == "#" for mark in row] for row in LAYOUTS[self.layout]]}

    def scene(self, hidden: Vector) -> dict[str, JsonValue]:
        cells, pieces = np.array(self._cells()), 1 + len(self._cells("G"))
        player, *ghosts = cells[hidden[:pieces].astype(int)].tolist()
        return {"player": player, "ghosts": ghosts, "food": cells[hidden[pieces:] > 0].tolist()}
