title: Least squares
teaser: A quadratic bowl has a formula for its bottom.
text: >-
  The error on fixed data is a bowl, and descent feels its way down it. With linear features we can
  set the gradient to zero instead, and solve: one step lands where descent is heading.
formulas:
  - '\mathbf w=\big(\textstyle\sum\mathbf x\,\mathbf x^\top\big)^{-1}\sum\mathbf x\,G'
note: Both see only the dots. The ring is the best fit to the truth, which the bottom of the bowl nears as the data grows.
question:
  text: With one feature x, which w makes the sum of (G − xw)² least?
  choices: [ΣG / Σx, ΣxG / Σx², The mean of G / x]
  correct: 2
  answer: The derivative is −2 Σx(G − xw), which is zero there. With a vector x, Σx² becomes the matrix Σxxᵀ.

runs:
  - label: descent
    spec:
      environment: &step {kind: target, function: step}
      approximator: &line {kind: polynomial, degree: 1, initial_weights: [-0.9, -0.5]}
      algorithm: {kind: lsmc, descent: 0.9}
      stop: {iterations: 150}
  - label: solved
    spec:
      environment: *step
      approximator: *line
      algorithm: {kind: lsmc}
      stop: {iterations: 1}

knobs:
  - {kind: slider, id: samples, label: Samples, initial: 20, stops: [5, 10, 20, 50, 100, 300, 1000],
     integer: true, sets: [{path: algorithm.data.episodes}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: iterations
  range: [0.5, 1000]
  # The first iteration brings the data, and so it comes at once.
  ramp: [{seconds: 0, pace: 12}, {seconds: 0.2, pace: 2}, {seconds: 4, pace: 4}, {seconds: 14, pace: 30}]
step: {iterations: 1}

layout: {columns: 1.1fr 1fr, rows: 1fr, areas: [bowl fit]}
panels:
  - {area: bowl, title: Contours of the error on the data, aspect: 1,
     view: {kind: contours, x: [-1.5, 2], y: [-0.8, 2.6], data: true}}
  - {area: fit, title: "The data, and both lines", view: {kind: fit, range: [-1, 1.5], samples: true}, aspect: 1.1}
thumbnail: {area: fit, stop: {iterations: 1}}
