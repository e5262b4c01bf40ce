title: "Lecture 1: linear function approximation"
summary: From features and gradient descent, through Monte Carlo and TD, to least squares.
scenes:
  - why-not-a-table
  - approximators
  - descent
  - maze
  - coarse-coding
  - feature-width
  - feature-shape
  - tilings
  - one-tiling
  - offsets
  - mc-targets
  - walk
  - accuracy
  - td-and-mc
  - semi-gradient
  - td-bound
  - sarsa-and-q
  - car
  - least-squares
  - conditioning
  - lsmc-iteration
  - lstd
  - chain
