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
  - label: keep
    spec:
      <<: &rest
        environment: {kind: random_walk, gamma: 0.95}
        approximator: {kind: aggregation, groups: 10}
        stop: {iterations: 6}
      algorithm: {kind: lsmc_pi, buffer: keep, epsilon: 0.1}
  - label: flush
    spec:
      <<: *rest
      algorithm: {kind: lsmc_pi, buffer: flush, epsilon: 0.1}

knobs:
  - {kind: slider, id: episodes, label: Episodes per policy, initial: 20, stops: [5, 10, 20, 50], integer: true,
     sets: [{path: algorithm.data.episodes}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: iterations
  range: [0.2, 20]
  ramp: [{seconds: 0, pace: 5}, {seconds: 0.2, pace: 0.5}]
step: {iterations: 1}

layout: {columns: 1fr 1fr, rows: 1fr, areas: [keep flush]}
panels:
  - {area: keep, title: Keep the buffer, runs: [0], view: &buffer {kind: returns, range: [-1, 1.1]}, aspect: 1}
  - {area: flush, title: Flush it for each policy, runs: [1], view: *buffer, aspect: 1}
thumbnail: {area: keep}
