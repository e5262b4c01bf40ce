title: Offsets and stripes
teaser: How the tilings are shifted decides the shape of an update.
text: >-
  Each map shows how far one update spreads; drag the state. The tiles are alike in all of them.
  Only the way that each tiling is shifted from the one before differs.
formulas:
  - '\text{uniform: }i\cdot(1,1)\qquad\text{asymmetric: }i\cdot(1,3)'
note: Tiling i is shifted by that many steps, where a step is the tile’s width over the number of tilings.
question:
  text: Every tiling is shifted equally far right and up from the one before. What shape has an update?
  choices: [A square, A disc, A diagonal streak]
  correct: 3
  answer: The tiles’ corners all lie on one diagonal, so states along it share more tiles than states across it.

runs:
  - label: uniform
    spec:
      <<: &rest
        environment: {kind: target, function: bump, dimensions: 2}
        algorithm: {kind: gradient_mc}
        stop: {episodes: 1}
      approximator: {kind: tiles, tiles: 3, offsets: uniform}
  - label: asymmetric
    spec:
      <<: *rest
      approximator: {kind: tiles, tiles: 3, offsets: asymmetric}
  - label: random
    spec:
      <<: *rest
      approximator: {kind: tiles, tiles: 3, offsets: random}

knobs:
  - {kind: slider, id: tilings, label: Tilings, initial: 8, stops: [4, 8, 16, 32], integer: true,
     sets: [{path: approximator.tilings}]}
  - kind: choice
    id: tiles
    label: Tiles
    initial: squares
    options: [squares, stripes]
    cases:
      stripes: [{path: approximator.stripes, value: true}]
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}
cursor: [0.5, 0.5]

layout: {columns: 1fr 1fr 1fr, rows: 1fr, areas: [uniform asymmetric random]}
panels:
  - {area: uniform, title: Uniform offsets, runs: [0], view: {kind: footprint}, aspect: 0.9}
  - {area: asymmetric, title: Asymmetric offsets, runs: [1], view: {kind: footprint}, aspect: 0.9}
  - {area: random, title: Random offsets, runs: [2], view: {kind: footprint}, aspect: 0.9}
thumbnail: {area: uniform}
