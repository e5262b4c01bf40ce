title: Continuous states
teaser: Four numbers are already too many for a table.
text: >-
  To fit a table to the cart-pole, cut each of its four numbers into bins. Few bins blur states
  that differ. Many make cells that are never seen. Features share what each step teaches.
formulas:
  - '\text{cells}=\text{bins}^4'
  - '\hat q(s,a,\mathbf w)=\mathbf w^\top\mathbf x(s,a)'
note: >-
  Within each square of position and angle lie the cells of the two velocities. Both agents use Sarsa,
  and take as many steps.

runs:
  - label: Table
    spec:
      environment: {kind: cart_pole}
      approximator: {kind: aggregation}
      algorithm: {kind: sarsa}
      stop: {steps: 300000}
  - label: Features
    spec:
      environment: {kind: cart_pole}
      algorithm: {kind: sarsa}
      stop: {steps: 300000}

knobs:
  - kind: slider
    id: bins
    label: Bins per number
    initial: 10
    stops: [2, 4, 6, 8, 10, 12, 16]
    integer: true
    sets:
      - {path: approximator.groups, run: 0}
  - kind: choice
    id: features
    label: Features
    initial: Fourier
    options: [Fourier, Gaussians, Tiles]
    cases:
      Fourier: [{path: approximator, run: 1, value: {kind: fourier, order: 2}}]
      Gaussians: [{path: approximator, run: 1, value: {kind: rbf}}]
      Tiles: [{path: approximator, run: 1, value: {kind: tiles}}]

speed:
  unit: steps
  range: [1, 100000]
  ramp:
    - {seconds: 0, pace: 40}
    - {seconds: 3, pace: 150}
    - {seconds: 9, pace: 15000}
    - {seconds: 15, pace: 15000}
    - {seconds: 17, pace: 60}
step: {steps: 1}

layout:
  columns: 1.75fr 1fr 1fr
  rows: 1fr 1.5fr
  areas: [cells table features, cells steps steps]
panels:
  - area: cells
    title: Every cell of the table, grey until it is visited
    view: {kind: visited-cells}
    runs: [0]
    aspect: 1
  - {area: table, title: With the table, view: {kind: cart-pole}, runs: [0], half: true, aspect: 1.1}
  - {area: features, title: With features, view: {kind: cart-pole}, runs: [1], half: true, aspect: 1.1}
  - area: steps
    title: How long the pole stays up
    view:
      kind: curves
      curve: episode_steps
      smooth: true
      x: {label: episode, range: [1, 10000], log: true}
      y: {label: steps, range: [0, 520], ticks: [0, 250, 500]}

thumbnail: {area: cells, stop: {steps: 50000}}
