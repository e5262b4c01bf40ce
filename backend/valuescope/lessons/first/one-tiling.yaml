title: One tiling
teaser: What is left of tile coding with a single grid.
text: >-
  Drag the state, and watch which features are on and how far an update reaches. Then add tilings,
  and take them away again.
formulas:
  - '\hat v(s,\mathbf w)=w_{\mathrm{tile}(s)}'
note: The weights hover about their best values, since α is constant.
question:
  text: State aggregation is tile coding with how many tilings, and what is a weight then?
  choices: ["One; the value of a group", "One for each group; a share of a value", "One for each state; its value"]
  correct: 1
  answer: The groups are the tiles of one tiling. The sum has a single term, so the weight is the value itself.

runs:
  - label: estimate
    spec:
      environment: {kind: target, function: waves, dimensions: 2}
      approximator: {kind: tiles, tiles: 4}
      algorithm: {kind: gradient_mc}
      stop: {episodes: 10000}

knobs:
  - {kind: slider, id: tilings, label: Tilings, initial: 1, stops: [1, 2, 4, 8], integer: true,
     sets: [{path: approximator.tilings}, {path: algorithm.alpha, divides: 0.15}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}
cursor: [0.66, 0.42]

speed:
  unit: samples
  range: [1, 100000]
  ramp: [{seconds: 0, pace: 8}, {seconds: 3, pace: 40}, {seconds: 14, pace: 1000}]
step: {episodes: 1}

layout:
  columns: 1.7fr 1fr 1fr 1fr
  rows: 1.6fr 1fr
  areas: [tilings footprint learned target, tilings features features features]
squarish_layout:
  columns: 2fr 1fr 1fr
  rows: 1fr 0.5fr 0.6fr
  areas: [tilings learned target, tilings footprint footprint, features footprint footprint]
panels:
  - {area: tilings, title: "The tiling: drag the state", view: {kind: tilings}, aspect: 1}
  - {area: features, title: Its binary feature vector, view: {kind: features}, aspect: 2}
  - {area: footprint, title: One update’s footprint, view: {kind: footprint}, half: true, aspect: 0.85}
  - {area: learned, title: Learned so far, view: {kind: heatmap, of: estimate, range: [-1, 1]}, half: true, aspect: 0.85}
  - {area: target, title: Target, view: {kind: heatmap, of: truth, range: [-1, 1]}, half: true, aspect: 0.85}
thumbnail: {area: learned, stop: {episodes: 2000}}
