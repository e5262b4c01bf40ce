title: "Lecture 2: TD learning with function approximation"
summary: What to approximate with, when learning converges and when it explodes, and fitted Q-iteration.
scenes:
  - continuous-states
  - bias-variance
  - linear-features
  - network
  - step-sizes
  - td-lambda
  - spiral
  - what-converges
  - control
  - baird
  - bellman-error
  - fitted-q
  - fitted-q-error
