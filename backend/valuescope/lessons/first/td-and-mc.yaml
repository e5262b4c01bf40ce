title: TD(0) beside Monte Carlo
teaser: The same episodes lead Monte Carlo and TD to different answers.
text: >-
  Both learn from the same episodes, with the same α. Monte Carlo shakes around the best fit. TD(0) leans
  on its own guesses: it is far steadier, and settles on a flatter staircase.
formulas:
  - '\mathbf w\gets\mathbf w+\alpha\,[\,U_t-\hat v(S_t,\mathbf w)\,]\,\mathbf x(S_t)'
  - '\text{MC: }U_t=G_t\qquad\text{TD: }U_t=R_{t+1}+\gamma\,\hat v(S_{t+1},\mathbf w)'
correction: a target does not bootstrap from a terminal state. There it is the reward alone.
note: Turn α down as they run, and Monte Carlo’s noise dies away, while TD’s bias stays.

runs:
  - label: MC
    spec:
      <<: &rest
        environment: {kind: random_walk}
        approximator: {kind: tiles, tiles: 10, tilings: 1}
        stop: {episodes: 1000000}
      algorithm: {kind: gradient_mc}
  - label: TD
    spec:
      <<: *rest
      algorithm: {kind: td}

knobs:
  - {kind: slider, id: alpha, label: α, initial: 1e-3, stops: [2e-5, 5e-5, 2e-4, 5e-4, 1e-3, 2e-3, 0.01],
     per: tilings, live: true, sets: [{path: algorithm.alpha}]}
  - {kind: slider, id: tilings, label: Tilings, initial: 1, stops: [1, 2, 4, 5, 10, 20], integer: true,
     sets: [{path: approximator.tilings}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [1, 10000000]
  ramp: [{seconds: 0, pace: 20}, {seconds: 1.5, pace: 60}, {seconds: 4, pace: 20000}, {seconds: 11, pace: 300000}]
step: {episodes: 1}

layout: {columns: 1fr 1fr 1.05fr, rows: 1fr, areas: [mc td error]}
panels:
  - {area: mc, title: Gradient Monte Carlo (MC), runs: [0], view: &values {kind: values, range: [-1, 1]}, aspect: 1.1}
  - {area: td, title: Semi-gradient TD(0), runs: [1], view: *values, aspect: 1.1}
  - area: error
    title: Value error, weighted by μ
    aspect: 1.1
    view:
      kind: curves
      curve: value_error
      x: {label: episodes, range: [1, 1000000], log: true}
      y: {label: √VE, range: [0, 0.45], ticks: [0, 0.1, 0.2, 0.3, 0.4]}
thumbnail: {area: td, stop: {episodes: 15000}}
