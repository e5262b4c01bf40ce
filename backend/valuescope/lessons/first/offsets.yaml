title: Offsets and stripes
teaser: How the tilings are shifted decides the shape of an update.
text: >-
  Drag the state, and see how far one update spreads. With square tiles, only the shift from each
  tiling to the next decides that shape. Stripes ignore one dimension each, and reach right across it.
formulas:
  - '\text{uniform: }i\cdot(1,1)\qquad\text{asymmetric: }i\cdot(1,3)'
note: Tiling i is shifted by that many steps, where a step is the tile’s width over the number of tilings.
question:
  text: Every tiling is shifted equally far right and up from the one before. What shape has an update?
  choices: [A square, A disc, A diagonal streak]
  correct: 3
  answer: The tiles’ corners all lie on one diagonal, so states along it share more tiles than states across it.

runs:
  - label: chosen
    spec: &coding
      environment: {kind: target, function: bump, dimensions: 2}
      approximator: {kind: tiles, tiles: 3, offsets: asymmetric}
      algorithm: {kind: gradient_mc}
      stop: {episodes: 1}
  - {label: usual, spec: *coding}

knobs:
  - {kind: choice, id: offsets, label: Offsets, initial: uniform, options: [uniform, asymmetric, random],
     sets: [{path: approximator.offsets, run: 0}]}
  - kind: choice
    id: tiles
    label: Tiles
    initial: squares
    options: [squares, stripes]
    cases:
      stripes: [{path: approximator.stripes, run: 0, value: true}]
  - {kind: slider, id: tilings, label: Tilings, initial: 8, stops: [4, 8, 16, 32], integer: true,
     sets: [{path: approximator.tilings}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}
cursor: [0.52, 0.52]

layout: {columns: 1fr 1fr 1fr, rows: 1fr, areas: [tilings footprint usual]}
squarish_layout: {columns: 2fr 1fr, rows: 1fr 1fr, areas: [footprint tilings, footprint usual]}
panels:
  - {area: tilings, title: "The tilings: drag the state", runs: [0], view: {kind: tilings, value: false}, aspect: 1}
  - {area: footprint, title: One update’s footprint, runs: [0], view: {kind: footprint}, half: true, aspect: 0.85}
  - {area: usual, title: Asymmetric squares, runs: [1], view: {kind: footprint}, half: true, aspect: 0.85}
thumbnail: {area: footprint}
