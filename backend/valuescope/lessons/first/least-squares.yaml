title: Least squares
teaser: A quadratic bowl has a formula for its bottom.
text: >-
  Descent feels its way down the bowl. With linear features we can set the gradient on the data to zero, and
  solve. One step lands where descent was heading, and nearer as the data grows.
formulas:
  - '\mathbf w=\big(\textstyle\sum\mathbf x\,\mathbf x^\top\big)^{-1}\sum\mathbf x\,G'
note: The contours and the descent use the true error. The solution has only the dots, so it is off by their noise.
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
      algorithm: {kind: gradient_mc, expected: true, alpha: 0.5}
      stop: {steps: 200}
  - label: solved
    spec:
      environment: *step
      approximator: *line
      algorithm: {kind: lsmc}
      stop: {iterations: 1}

knobs:
  - {kind: slider, id: samples, label: Samples, initial: 100, stops: [3, 10, 30, 100, 300, 1000, 10000],
     integer: true, sets: [{path: algorithm.data.episodes, run: 1}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [0.5, 1000]
  ramp: [{seconds: 0, pace: 4}, {seconds: 4, pace: 5}, {seconds: 14, pace: 30}]

layout: {columns: 1.1fr 1fr, rows: 1fr, areas: [bowl fit]}
panels:
  - {area: bowl, title: Contours of the error, view: {kind: contours, x: [-1.5, 2], y: [-0.8, 2.2]}, aspect: 1}
  - {area: fit, title: "The data, and both lines", view: {kind: fit, range: [-1, 1.5], samples: true}, aspect: 1.1}
thumbnail: {area: fit}
