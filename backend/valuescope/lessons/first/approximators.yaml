title: Which approximator?
teaser: Some change only nearby, others everywhere. Those can forget.
text: >-
  An agent’s samples come in runs of similar states. If an update reaches distant states too,
  fitting the latest stretch spoils the others. Shuffle the samples, or try local features.
formulas:
  - '\Delta\hat v(s'')\approx\alpha\,\delta\;\nabla\hat v(s'')^\top\nabla\hat v(s)'
note: The tree and the neighbours keep all 30,000 samples and fit them at once, so the order cannot matter.

runs:
  - label: estimate
    spec:
      environment:
        kind: chain_walk
        states: 80
        gamma: 0
        goals: [13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32,
                53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64]
      algorithm: {kind: td}
      stop: {steps: 30000}

knobs:
  - kind: choice
    id: family
    label: Family
    initial: network
    options: [aggregation, Fourier, wavelets, tree, neighbours, network]
    cases:
      aggregation:
        - {path: approximator, value: {kind: aggregation, groups: 20}}
        - {path: algorithm.alpha, value: 0.2}
      Fourier:
        - {path: approximator, value: {kind: fourier, order: 12}}
        - {path: algorithm.alpha, value: 0.03}
      wavelets:
        - {path: approximator, value: {kind: wavelet, levels: 5}}
        - {path: algorithm.alpha, value: 0.01}
      tree:
        - {path: approximator, value: {kind: tree}}
        - &fitted {path: algorithm, value: {kind: fitted_q, data: {steps: 30000}}}
        - &once {path: stop, value: {iterations: 1}}
      neighbours:
        - {path: approximator, value: {kind: neighbors, k: 5}}
        - *fitted
        - *once
      network:
        - {path: approximator, value: {kind: network, hidden: [32, 32]}}
        - {path: algorithm.alpha, value: 0.02}
  - kind: choice
    id: order
    label: Samples
    initial: in order
    options: [in order, shuffled]
    cases:
      shuffled:
        - {path: environment.max_steps, value: 1}
        - {panel: fit, path: title, value: "Shuffled: any state may come next"}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: samples
  range: [1, 100000]
  ramp: [{seconds: 0, pace: 300}, {seconds: 5, pace: 4000}, {seconds: 8, pace: 4000}, {seconds: 11, pace: 200}]

layout: {columns: 1.8fr 1fr, rows: 1fr, areas: [fit spread]}
panels:
  - {area: fit, title: "In order: a neighbouring state comes next", view: {kind: fit, range: [-0.5, 1.5]}, aspect: 1.2}
  - {area: spread, title: One update’s reach, view: {kind: spread, state: 42}}
thumbnail: {area: fit}
