title: The 1000-state random walk
teaser: The same episodes lead Monte Carlo and TD to different answers.
text: >-
  Both methods learn from the same episodes. Monte Carlo heads for the best fit that the features
  allow; TD(0) leans on its own guesses, and settles on a flatter one.
formulas: ['\mathbf w\gets\mathbf w+\alpha\,[\,U_t-\hat v(S_t,\mathbf w)\,]\,\mathbf x(S_t)',
  '\text{MC: }U_t=G_t\qquad\text{TD: }U_t=R_{t+1}+\gamma\,\hat v(S_{t+1},\mathbf w)']
note: >-
  One tiling is state aggregation. The dashed limits are solved from the model; a constant α hovers
  around them.

runs:
  - label: MC
    spec:
      environment: {kind: random_walk}
      approximator: {kind: tiles}
      stop: {episodes: 100000}
      algorithm: {kind: gradient_mc}
  - label: TD
    spec:
      environment: {kind: random_walk}
      approximator: {kind: tiles}
      stop: {episodes: 100000}
      algorithm: {kind: td}

knobs:
  - kind: slider
    id: groups
    label: Groups
    initial: 10
    stops: [2, 4, 5, 10, 20, 50]
    integer: true
    sets:
      - {path: approximator.tiles}
  - kind: slider
    id: tilings
    label: Tilings
    initial: 1
    stops: [1, 2, 4, 5, 10, 20, 50]
    integer: true
    sets:
      - {path: approximator.tilings}
  - kind: slider
    id: alpha
    label: 'α (TD: 10α)'
    initial: 2e-5
    stops: [5e-6, 1e-5, 2e-5, 5e-5, 0.0001, 0.0002, 0.001, 0.01, 0.1, 0.5]
    per: tilings
    sets:
      - {path: algorithm.alpha, run: 0}
      - {path: algorithm.alpha, run: 1, times: 10}
  - kind: integer
    id: seed
    label: Seed
    initial: 1
    sets:
      - {path: seed}

speed:
  unit: steps
  range: [1, 10000000]
  ramp:
    - {seconds: 0, pace: 20}
    - {seconds: 1.5, pace: 60}
    - {seconds: 4, pace: 40000}
    - {seconds: 13, pace: 1200000}
step: {episodes: 1}

layout:
  columns: 1fr 1fr 1.05fr
  rows: 2.3fr 1fr
  areas: [mc td error, mc-weights td-weights error]
panels:
  - area: mc
    title: Gradient Monte Carlo (MC)
    runs: [0]
    view:
      kind: values
      range: [-1, 1]
    aspect: 1.1
  - area: td
    title: Semi-gradient TD(0)
    runs: [1]
    view:
      kind: values
      range: [-1, 1]
    aspect: 1.1
  - area: error
    title: Value error, weighted by μ
    view:
      kind: curves
      curve: value_error
      x:
        label: episodes
        range: [1, 100000]
        log: true
      y:
        label: √VE
        range: [0, 0.45]
        ticks: [0, 0.1, 0.2, 0.3, 0.4]
    aspect: 1.1
  - area: mc-weights
    title: MC’s weights
    runs: [0]
    view:
      kind: weights
      range: [-1, 1]
      per_tiling: true
    aspect: 2.4
  - area: td-weights
    title: TD’s weights
    runs: [1]
    view:
      kind: weights
      range: [-1, 1]
      per_tiling: true
    aspect: 2.4

thumbnail:
  area: td
  stop: {episodes: 30000}
