title: LSTD
teaser: Bootstrapping by one linear solve, with no step size.
text: >-
  Put TD’s target in place of the return, and the matrix gains a term that ties each state to the
  next. LSTD solves it from the data so far. Online TD, on the same steps, is at the mercy of α.
formulas:
  - '\mathbf w=\big(\textstyle\sum\mathbf x\,(\mathbf x-\gamma\,\mathbf x'')^\top+\varepsilon I\big)^{-1}\sum\mathbf x\,r'
correction: here εI only keeps the matrix invertible. It is not ridge regression, as in general the matrix is not symmetric.
note: A random walk on a chain of 20 states, in 10 groups. LSTD solves afresh after every step.
question:
  text: With ever more data, where does LSTD’s solution go?
  choices: [To the true values, To the best fit, To TD(0)’s limit]
  correct: 3
  answer: It solves for the weights at which TD’s updates cancel out. So it has TD’s bias, without TD’s step size.

runs:
  - label: TD
    spec:
      environment: &chain {kind: chain_walk, states: 20, goals: [4, 17]}
      approximator: &groups {kind: aggregation, groups: 10}
      algorithm: {kind: td}
  - label: LSTD
    spec:
      environment: *chain
      approximator: *groups
      algorithm: {kind: lstd}
  # With γ = 0, LSTD's matrix is the one that LSMC would sum over the same steps.
  - label: LSTD at γ = 0
    spec:
      environment: {<<: *chain, gamma: 0}
      approximator: *groups
      algorithm: {kind: lstd}

knobs:
  - kind: slider
    id: samples
    label: Samples
    initial: 3000
    stops: [300, 1000, 3000, 10000]
    integer: true
    sets:
      - {path: stop.steps, run: 0}
      - {path: stop.iterations, run: 1}
      - {path: stop.iterations, run: 2}
      - {path: algorithm.data.steps, run: 1}
      - {path: algorithm.data.steps, run: 2}
  - {kind: slider, id: gamma, label: γ, initial: 0.9, stops: [0.5, 0.7, 0.8, 0.9],
     sets: [{path: environment.gamma, run: 0}, {path: environment.gamma, run: 1}]}
  - {kind: slider, id: alpha, label: TD’s α, initial: 0.02, stops: [0.005, 0.02, 0.1, 0.5],
     sets: [{path: algorithm.alpha, run: 0}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [1, 3000]
  ramp: [{seconds: 0, pace: 150}, {seconds: 10, pace: 300}]

layout: {columns: 1fr 1fr 1.55fr, rows: 1fr, areas: [plain matrix values]}
squarish_layout: {columns: 1fr 2.2fr, rows: 1fr 1fr, areas: [plain values, matrix values]}
panels:
  - {area: plain, title: "LSMC’s matrix, Σxxᵀ", runs: [2], view: {kind: matrix}, aspect: 1.1}
  - {area: matrix, title: LSTD’s matrix, runs: [1], view: {kind: matrix}, aspect: 1.1}
  - {area: values, title: LSTD beside online TD(0), runs: [0, 1], aspect: 1,
     view: {kind: fit, range: [0, 2.8], limit: true}}
thumbnail: {area: matrix, stop: {iterations: 1}}
