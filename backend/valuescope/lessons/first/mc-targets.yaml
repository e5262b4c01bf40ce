title: Monte Carlo targets
teaser: Every return is far from the value, and their average is right.
text: >-
  Nothing is learnt until the walker falls off an end. Then each state on its way gets a dot at the return,
  −1 or +1. The dots miss the true value, but their mix at each state averages to it.
formulas:
  - '\mathbf w\gets\mathbf w+\alpha\,[\,G_t-\hat v(S_t,\mathbf w)\,]\,\mathbf x(S_t)'
  - '\mathbb E\,[\,G_t\mid S_t=s\,]=v(s)'
note: The walker jumps up to 200 states either way, and the estimate has 10 groups. At most 1,000 dots are drawn.

runs:
  - label: Monte Carlo
    spec:
      environment: {kind: random_walk, jump: 200}
      approximator: {kind: aggregation, groups: 10}
      algorithm: {kind: gradient_mc}
      stop: {episodes: 1500}

knobs:
  - {kind: slider, id: alpha, label: α, initial: 0.002, stops: [0.001, 0.002, 0.005, 0.02, 0.1], live: true,
     sets: [{path: algorithm.alpha}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [1, 100000]
  ramp: [{seconds: 0, pace: 7}, {seconds: 6, pace: 12}, {seconds: 16, pace: 9000}]
step: {steps: 1}

layout: {columns: 2.1fr 1fr, rows: 1.1fr 1fr, areas: [returns code, returns error]}
panels:
  - {area: returns, title: "Training data: (state, return)", view: {kind: returns, range: [-1.1, 1.1]}, aspect: 0.85}
  - area: code
    title: Gradient Monte Carlo
    aspect: 1.8
    view:
      kind: pseudocode
      lines:
        - {text: "for each episode:"}
        - {text: "    until it ends:"}
        - {text: "        take a step, and store it", lit: step}
        - {text: "    for each stored state S:"}
        - {text: "        G ← the return after S", lit: end}
        - {text: "        move v̂(S) toward G", lit: end}
  - area: error
    title: Value error
    view:
      kind: curves
      curve: value_error
      x: {label: episodes, range: [1, 1500], log: true}
      y: {label: √VE, range: [0, 0.45], ticks: [0, 0.2, 0.4]}
thumbnail: {area: returns, stop: {episodes: 600}}
