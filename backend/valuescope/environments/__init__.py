"""The problems. To add one, write its module and name it here."""

from valuescope.environments.baird import Baird
from valuescope.environments.car_on_hill import CarOnHill
from valuescope.environments.cart_pole import CartPole
from valuescope.environments.chain_walk import ChainWalk
from valuescope.environments.finite import Finite
from valuescope.environments.gym import Registered
from valuescope.environments.logged import Logged
from valuescope.environments.maze import Maze
from valuescope.environments.mountain_car import MountainCar
from valuescope.environments.pendulum import Pendulum
from valuescope.environments.random_walk import RandomWalk
from valuescope.environments.spiral import Ring
from valuescope.environments.target import Target

AnyEnvironment = (
    RandomWalk
    | ChainWalk
    | MountainCar
    | CartPole
    | Pendulum
    | CarOnHill
    | Target
    | Baird
    | Ring
    | Maze
    | Finite
    | Registered
    | Logged
)
