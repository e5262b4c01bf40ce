title: Conditioning
teaser: A little ε steadies the solution, and a lot shrinks it.
text: >-
  With few samples, the data says almost nothing about some mixes of the weights: their eigenvalues are near
  zero, and the fit swings wildly. Turn up ε, which lifts every eigenvalue.
formulas:
  - '\mathbf w=\big(\textstyle\sum\mathbf x\,\mathbf x^\top+\varepsilon I\big)^{-1}\sum\mathbf x\,G'
note: There are 12 Gaussian features. With fewer samples than that, and ε = 0, there is no single solution at all.
question:
  text: With εI added to the matrix, what does the solution minimise?
  choices: [The squared error as before, "The squared error plus ε‖w‖²", The largest error]
  correct: 2
  answer: This is ridge regression. Large weights now cost something, so those that the data leaves open go to zero.

runs:
  - label: LSMC
    spec:
      environment: {kind: target, function: waves, noise: 0.15}
      approximator: {kind: rbf, per_dimension: 12, constant: false}
      algorithm: {kind: lsmc}
      stop: {iterations: 1}

knobs:
  - {kind: slider, id: samples, label: Samples, initial: 14, stops: [6, 10, 14, 20, 50, 200, 1000],
     integer: true, sets: [{path: algorithm.data.episodes}]}
  - {kind: slider, id: ridge, label: ε, initial: 1e-6, stops: [0, 1e-8, 1e-6, 1e-4, 1e-3, 0.03, 0.3, 3, 10],
     sets: [{path: algorithm.ridge}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed: {unit: iterations, range: [1, 100], ramp: []}

layout: {columns: 1.45fr 1fr, rows: 1.5fr 1fr, areas: [fit spectrum, fit weights]}
panels:
  - {area: fit, title: "The data, and the fit", view: {kind: fit, range: [-2, 2], samples: true}, aspect: 1.2}
  - {area: spectrum, title: The eigenvalues of the matrix, view: {kind: spectrum, range: [1e-8, 1e4]}}
  - {area: weights, title: "The weights, cut off at ±2", aspect: 2.4,
     view: {kind: weights, range: [-2, 2], per_tiling: true, limit: false}}
thumbnail: {area: fit}
