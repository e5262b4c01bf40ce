title: Fitted Q’s error
teaser: Iterating forgets the first guess. Only data lowers the floor.
text: >-
  Each iteration shrinks the old error by γ and adds the error of one regression. So the first guess
  fades geometrically, down to a floor that more iterations cannot lower, and more data can.
formulas:
  - '\|Q_k-Q^*\|\le\gamma^k\|Q_0-Q^*\|+\dfrac{1-\gamma^k}{1-\gamma}\,\max_{j\le k}e_j'
note: A table on a chain of 20 states. Norms take the worst state and action, and eⱼ is the error of fit j.
correction: the second term needs the factor (1 − γᵏ)/(1 − γ). Without it, the error can end above its bound.

runs:
  - label: Few
    spec: &run
      environment: {kind: chain_walk, states: 20}
      approximator: {kind: table}
      algorithm: {kind: fitted_q}
      stop: {iterations: 100}
  - label: Many
    spec: *run

knobs:
  - kind: slider
    id: gamma
    label: γ
    initial: 0.9
    stops: [0.6, 0.7, 0.8, 0.85, 0.9]
    sets:
      - {path: environment.gamma}
  - kind: slider
    id: samples
    label: Samples
    initial: 1000
    stops: [500, 1000, 2000, 5000]
    integer: true
    sets:
      - {path: algorithm.data.uniform, run: 0}
      - {path: algorithm.data.uniform, run: 1, times: 100}
  - kind: slider
    id: first
    label: First guess Q₀
    initial: 0
    stops: [0, 10, 20, 50]
    sets:
      - {path: approximator.initial_weights}

speed:
  unit: iterations
  range: [0.5, 100]
  ramp:
    - {seconds: 0, pace: 3}
    - {seconds: 6, pace: 14}
step: {iterations: 1}

layout:
  columns: 1fr 1fr
  rows: 1fr
  areas: [few many]
panels:
  - area: few
    title: With little data
    view: &error
      kind: error-bound
      x: {label: iteration k, range: [0, 100]}
      y: {label: largest error, range: [0.0003, 100], log: true}
    runs: [0]
    aspect: 1.1
  - {area: many, title: With 100 times as much, view: *error, runs: [1], aspect: 1.1}

thumbnail: {area: few}
