"""The problems. To add one, write its module and name it here."""

from valuescope.environments.chain_walk import ChainWalk
from valuescope.environments.mountain_car import MountainCar
from valuescope.environments.random_walk import RandomWalk
from valuescope.environments.target import Target

AnyEnvironment = RandomWalk | ChainWalk | MountainCar | Target
