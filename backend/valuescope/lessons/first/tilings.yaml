title: Tile coding
teaser: A few coarse grids, each shifted a little, add up to a fine one.
text: >-
  A state switches on one tile in each tiling, and its value is the sum of their weights. An update
  reaches other states in proportion to the tiles they share with it.
formulas: ['\hat v(s,\mathbf w)=\mathbf w^\top\mathbf x(s)=\textstyle\sum_i w_i\,x_i(s)']
note: >-
  A shifted tiling needs one more row and column to cover the space, so its edge tiles overhang.
  Here α = 0.15 / tilings.

runs:
  - label: estimate
    spec:
      environment: {kind: target, function: waves, dimensions: 2, noise: 0.1}
      approximator: {kind: tiles}
      algorithm: {kind: gradient_mc}
      stop: {episodes: 100000}

knobs:
  - kind: slider
    id: tilings
    label: Tilings
    initial: 4
    stops: [1, 2, 3, 4, 6, 8, 12, 16]
    integer: true
    sets:
      - {path: approximator.tilings}
      - {path: algorithm.alpha, divides: 0.15}
  - kind: slider
    id: tiles
    label: Tiles a side
    initial: 4
    stops: [2, 3, 4, 5, 6, 8, 10]
    integer: true
    sets:
      - {path: approximator.tiles}
  - kind: choice
    id: drawn
    label: Drawn
    initial: apart
    options: [apart, stacked]
    cases:
      apart: [{panel: tilings, path: view.apart, value: true}]
  - kind: integer
    id: seed
    label: Seed
    initial: 1
    sets:
      - {path: seed}
cursor: [0.66, 0.47]

speed:
  unit: samples
  range: [1, 100000]
  ramp:
    - {seconds: 0, pace: 6}
    - {seconds: 3, pace: 30}
    - {seconds: 16, pace: 5000}
step: {episodes: 1}

layout:
  columns: 1.8fr 1fr 1fr 1fr
  rows: 1.3fr 1fr
  areas: [tilings footprint learned target, tilings features features error]
squarish_layout:
  columns: 1.9fr 1fr 1fr
  rows: 1fr 0.38fr 0.62fr
  areas: [tilings learned target, tilings footprint error, features footprint error]
panels:
  - area: tilings
    title: 'The tilings: drag the state'
    view: {kind: tilings}
    aspect: 1
  - area: features
    title: Its binary feature vector
    view: {kind: features}
    aspect: 1.8
  - area: learned
    title: Learned so far
    view:
      kind: heatmap
      of: estimate
      range: [-1, 1]
    half: true
    aspect: 0.85
  - area: target
    title: Target
    view:
      kind: heatmap
      of: truth
      range: [-1, 1]
    half: true
    aspect: 0.85
  - area: footprint
    title: One update’s footprint
    view: {kind: footprint}
    half: true
    aspect: 0.85
  - area: error
    title: Error
    view:
      kind: curves
      curve: rms_error
      x:
        label: samples
        range: [1, 100000]
        log: true
      y:
        label: RMS error
        range: [0, 0.6]
    half: true
    aspect: 0.85

thumbnail:
  area: tilings
  stop: {episodes: 2000}
