title: Fitted Q-iteration
teaser: Reinforcement learning as one ordinary regression after another.
text: >-
  Give each stored transition a target from the last fit, freeze the targets, and hand them to any
  regressor. Each round looks one step further ahead, so value spreads back from the goal.
formulas:
  - 'y_i=r_i+\gamma\max_a Q_{k-1}(s_i'',a)'
  - 'Q_k=\arg\min_Q\textstyle\sum_i\,[\,y_i-Q(s_i,a_i)\,]^2'
note: >-
  The car on the hill gets +1 for leaving at the right edge, and −1 at any other. Only some
  of the transitions are drawn.

runs:
  - label: Fitted Q
    spec:
      environment: {kind: car_on_hill}
      algorithm: {kind: fitted_q}
      stop: {iterations: 25}

knobs:
  - kind: choice
    id: regressor
    label: Regressor
    initial: Neighbours
    options: [Neighbours, Trees, Tiles, Network]
    cases:
      Trees: [{path: approximator, value: {kind: extra_trees, trees: 10}}]
      Neighbours: [{path: approximator, value: {kind: neighbors}}]
      Tiles: [{path: approximator, value: {kind: tiles}}]
      Network: [{path: approximator, value: {kind: network}}]
  - kind: slider
    id: samples
    label: Samples
    initial: 5000
    stops: [500, 1000, 2000, 5000, 10000]
    integer: true
    sets:
      - {path: algorithm.data.uniform}
  - kind: choice
    id: data
    label: Data
    initial: Fixed
    options: [Fixed, Regathered]
    cases:
      Regathered: [{path: algorithm.regather, value: true}]

speed:
  unit: iterations
  range: [0.2, 20]
  ramp:
    - {seconds: 0, pace: 0.8}
    - {seconds: 8, pace: 1.2}
    - {seconds: 14, pace: 2.5}
step: {iterations: 1}

layout:
  columns: 1.1fr 1.6fr 1.1fr
  rows: 1fr
  areas: [moves samples values]
squarish_layout:
  columns: 1fr 1.6fr
  rows: 1fr 1fr
  areas: [moves samples, values samples]
panels:
  - {area: moves, title: 1. The transitions, view: {kind: moves}, aspect: 1.1}
  - {area: samples, title: 2. One regression on frozen targets, view: {kind: samples, range: [-1, 1]}, aspect: 1.2}
  - area: values
    title: "3. The new values, max Q"
    view: {kind: heatmap, of: estimate, range: [-1, 1], large: true}
    aspect: 1.1

thumbnail: {area: values, stop: {iterations: 10}}
