title: The 1000-state random walk
teaser: Ten numbers stand for a thousand values, as well as ten can.
text: >-
  The walker starts in the middle and jumps until it falls off, for −1 or +1. Each return moves
  the weight of every group that it passed through. Groups that it visits often settle first.
formulas:
  - '\mathbf w\gets\mathbf w+\alpha\,[\,G_t-\hat v(S_t,\mathbf w)\,]\,\mathbf x(S_t)'
  - '\overline{\mathrm{VE}}=\textstyle\sum_s\mu(s)\,[\,v(s)-\hat v(s,\mathbf w)\,]^2'
note: One tiling is state aggregation. The dashed limit is solved from the model; a constant α hovers around it.
question:
  text: With 10 groups, where does the error go as the episodes go on?
  choices: [To zero, To a floor set by the groups, It never settles]
  correct: 2
  answer: Ten steps cannot follow a slope. The floor is 0.054 here; more groups or more tilings lower it.

runs:
  - label: MC
    spec:
      environment: {kind: random_walk}
      approximator: {kind: tiles}
      algorithm: {kind: gradient_mc}
      stop: {episodes: 100000}

knobs:
  - {kind: slider, id: groups, label: Groups, initial: 10, stops: [2, 4, 5, 10, 20, 50], integer: true,
     sets: [{path: approximator.tiles}]}
  - {kind: slider, id: tilings, label: Tilings, initial: 1, stops: [1, 2, 4, 5, 10, 20, 50], integer: true,
     sets: [{path: approximator.tilings}]}
  - {kind: slider, id: alpha, label: α, initial: 2e-5, stops: [5e-6, 1e-5, 2e-5, 5e-5, 1e-4, 1e-3, 0.01, 0.1],
     per: tilings, live: true, sets: [{path: algorithm.alpha}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [1, 10000000]
  ramp: [{seconds: 0, pace: 20}, {seconds: 1.5, pace: 60}, {seconds: 4, pace: 40000}, {seconds: 13, pace: 1200000}]
step: {episodes: 1}

layout: {columns: 1.7fr 1fr, rows: 2.3fr 1fr, areas: [values error, values weights]}
panels:
  - {area: values, title: Gradient Monte Carlo, view: {kind: values, range: [-1, 1], best: true}, aspect: 1.1}
  - area: error
    title: Value error, weighted by μ
    aspect: 1.1
    view:
      kind: curves
      curve: value_error
      x: {label: episodes, range: [1, 100000], log: true}
      y: {label: √VE, range: [0, 0.45], ticks: [0, 0.1, 0.2, 0.3, 0.4]}
  - {area: weights, title: The weights, view: {kind: weights, range: [-1, 1], per_tiling: true}, aspect: 2.4}
thumbnail: {area: values, stop: {episodes: 30000}}
