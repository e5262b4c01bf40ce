title: Why not a table?
teaser: A table learns only where it has been. Features reach the states nearby.
text: >-
  One random driver teaches both. The table learns about the very cells that the car passes
  through, and nothing else. Overlapping tiles carry each lesson to the neighbouring states.
formulas:
  - '\text{table: }\hat v(s)=w_{\mathrm{cell}(s)}'
  - '\text{features: }\hat v(s,\mathbf w)=\mathbf w^\top\mathbf x(s)'
note: Both run TD(0) on the mountain car. The tile coding has 648 weights. The bars are on a log scale.

runs:
  - label: table
    spec:
      environment: {kind: mountain_car}
      approximator: {kind: aggregation}
      algorithm: {kind: td, alpha: 0.5}
      stop: {steps: 2500}
  - label: tiles
    spec:
      environment: {kind: mountain_car}
      approximator: {kind: tiles, tilings: 8, tiles: 8}
      algorithm: {kind: td, alpha: 0.0625}
      stop: {steps: 2500}

knobs:
  - {kind: slider, id: grid, label: Cells a side, initial: 40, stops: [5, 10, 20, 30, 40],
     integer: true, sets: [{path: approximator.groups, run: 0}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [1, 10000]
  ramp: [{seconds: 0, pace: 40}, {seconds: 12, pace: 300}]
step: {steps: 1}

layout: {columns: 1fr 1fr 0.7fr, rows: 1fr, areas: [table tiles counts]}
panels:
  - {area: table, title: A table, runs: [0], view: {kind: coverage}, aspect: 1.1}
  - {area: tiles, title: Tile coding, runs: [1], view: {kind: coverage}, aspect: 1.1}
  - {area: counts, title: Cells in such a table, runs: [0], view: {kind: cell-counts}, aspect: 1.3}
thumbnail: {area: table}
