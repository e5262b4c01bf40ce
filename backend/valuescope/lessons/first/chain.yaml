title: LSPI on the 50-state chain
teaser: One batch of random steps is enough to evaluate every policy.
text: >-
  Each iteration evaluates the current policy on one batch of random steps, then turns greedy.
  Q never matches the peaks of Q*, and need not: the better action only has to come out on top.
formulas: ['A=\textstyle\sum\mathbf x(s,a)\,[\,\mathbf x(s,a)-\gamma\,\mathbf x(s'',\pi(s''))\,]^\top',
  '\mathbf b=\textstyle\sum r\,\mathbf x(s,a)\qquad A\mathbf w=\mathbf b']
correction: LSPI is not sure to converge. Its policies can also cycle for ever.
note: >-
  At the defaults, seed 3 is optimal after iteration 4. That is its luck: about half of all seeds
  take longer, end a little off, or cycle.

runs:
  - label: LSPI
    spec:
      environment: {kind: chain_walk}
      approximator: {kind: rbf, per_dimension: 10, constant: true}
      algorithm: {kind: lspi}
      stop: {iterations: 20}

knobs:
  - kind: slider
    id: samples
    label: Samples
    initial: 10000
    stops: [500, 1000, 2000, 5000, 10000, 20000, 50000, 100000]
    integer: true
    sets:
      - {path: algorithm.data.steps}
  - kind: slider
    id: sigma
    label: Gaussian width σ
    initial: 4
    stops: [1, 1.5, 2, 3, 4, 6, 8, 12]
    sets:
      - {path: approximator.sigma}
  - kind: integer
    id: seed
    label: Seed
    initial: 3
    sets:
      - {path: seed}

speed:
  unit: iterations
  range: [0.2, 20]
  ramp:
    - {seconds: 0, pace: 0.7}
    - {seconds: 9, pace: 0.7}
    - {seconds: 12, pace: 2}
step: {iterations: 1}

layout:
  columns: 1.75fr 1fr
  rows: 1.9fr 0.35fr 0.85fr
  areas: [q history, q errors, policy errors]
panels:
  - area: q
    title: Action values, with the optimal ones behind
    view:
      kind: action-values
      range: [-1.5, 5.5]
    aspect: 1.15
  - area: policy
    title: Greedy policy
    view: {kind: policy-strip}
    aspect: 3.2
  - area: history
    title: Iteration by iteration
    view:
      kind: iterations
      range: [-1.5, 5.5]
  - area: errors
    title: States with a wrong action
    view:
      kind: curves
      curve: policy_errors
      x:
        label: iteration
        range: [0, 20]
      y:
        label: states
        range: [0, 30]
        ticks: [0, 15, 30]
    aspect: 2

thumbnail:
  area: q
  stop: {iterations: 4}
