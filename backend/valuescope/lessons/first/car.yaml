title: Mountain car
teaser: Sarsa finds out that the way up begins by backing away.
text: >-
  The engine is too weak to climb straight up, so the car must learn to swing. Every step costs
  1: the states it has tried look worse than those it has not, and so it explores.
formulas: ['\mathbf w\gets\mathbf w+\alpha\,\delta\,\mathbf x(S,A)', '\delta=R+\gamma\,\hat q(S'',A'',\mathbf
    w)-\hat q(S,A,\mathbf w)']
note: >-
  Semi-gradient Sarsa on tiles. Cost-to-go is −max q. Past episode 1,000, each point of the curve
  is a mean.

runs:
  - label: Sarsa
    spec:
      environment: {kind: mountain_car}
      approximator: {kind: tiles, tiles: 8}
      algorithm: {kind: sarsa}
      stop: {episodes: 100000}

knobs:
  - kind: slider
    id: tilings
    label: Tilings
    initial: 8
    stops: [1, 2, 4, 8, 16, 32]
    integer: true
    sets:
      - {path: approximator.tilings}
  - kind: slider
    id: alpha
    label: α
    initial: 0.5
    stops: [0.02, 0.05, 0.1, 0.2, 0.5, 1, 1.5, 2, 3]
    per: tilings
    live: true
    sets:
      - {path: algorithm.alpha}
  - kind: slider
    id: epsilon
    label: ε
    initial: 0
    stops: [0, 0.01, 0.05, 0.1, 0.2, 0.5]
    live: true
    sets:
      - {path: algorithm.epsilon}
  - kind: integer
    id: seed
    label: Seed
    initial: 1
    sets:
      - {path: seed}

speed:
  unit: steps
  range: [1, 1000000]
  ramp:
    - {seconds: 0, pace: 80}
    - {seconds: 3, pace: 250}
    - {seconds: 9, pace: 8000}
    - {seconds: 16, pace: 400000}
    - {seconds: 17, pace: 400000}
    - {seconds: 19, pace: 50}
step: {steps: 1}

layout:
  columns: 1.85fr 1fr 1fr
  rows: 1fr 1.45fr
  areas: [surface hill hill, surface policy steps]
squarish_layout:
  columns: 1.55fr 1fr
  rows: 0.85fr 1.3fr 1fr
  areas: [surface hill, surface policy, surface steps]
panels:
  - area: hill
    title: The car
    view: {kind: drive}
    aspect: 2
  - area: surface
    title: 'Cost-to-go: drag to turn'
    view:
      kind: surface
      label: steps to go
      range: [0, 150]
      negated: true
    aspect: 1
  - area: policy
    title: Greedy policy
    view: {kind: policy-map}
    aspect: 1.15
  - area: steps
    title: Steps per episode
    view:
      kind: curves
      curve: episode_steps
      x:
        label: episode
        range: [1, 100000]
        log: true
      y:
        label: steps
        range: [60, 10000]
        log: true

thumbnail:
  area: surface
  stop: {episodes: 1000}
