title: LSMC policy iteration
teaser: A return describes the policy that earned it, however long ago.
text: >-
  Act, add the returns to a buffer, solve, and repeat. A kept buffer is full of the first, random
  policy, which holds the values down. A flushed one forgets the states no longer visited.
formulas:
  - '\mathbf w=\big(\textstyle\sum\mathbf x\,\mathbf x^\top+\varepsilon I\big)^{-1}\sum\mathbf x\,G'
  - '\mathbf x=\mathbf x(s,a)'
correction: acting needs action values, not state values; and old returns describe old policies.
note: The walk, with a choice of direction and γ = 0.95. The estimate is the better action’s value.

runs:
  - label: LSMC
    spec:
      environment: {kind: random_walk, gamma: 0.95}
      approximator: {kind: aggregation, groups: 10}
      algorithm: {kind: lsmc_pi, epsilon: 0.1}
      stop: {iterations: 6}

knobs:
  - {kind: choice, id: buffer, label: Old returns, initial: keep, options: [keep, flush],
     sets: [{path: algorithm.buffer}]}
  - {kind: slider, id: episodes, label: Episodes per policy, initial: 100, stops: [10, 20, 50, 100, 200], integer: true,
     sets: [{path: algorithm.data.episodes}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: iterations
  range: [0.2, 20]
  ramp: [{seconds: 0, pace: 5}, {seconds: 0.2, pace: 0.5}]
step: {iterations: 1}

layout: {columns: 1fr, rows: 1fr, areas: [buffer]}
panels:
  - {area: buffer, title: "The buffer, and the fit to it", view: {kind: returns, range: [-1, 1.1]}, aspect: 0.9}
thumbnail: {area: buffer}
