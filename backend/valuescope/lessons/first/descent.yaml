title: Gradient descent
teaser: The error is a bowl over the weights, and learning rolls down it.
text: >-
  The value is a dot product, so two weights make a line, and its error is a bowl over them. Exact
  steps zigzag as α grows, and past 1.58 they climb out. One sample a step is cheap, and jitters.
formulas:
  - '\hat v(s,\mathbf w)=w_1\cdot1+w_2\cdot s\qquad J=\tfrac12\,\mathbb E\,[(v-\hat v)^2]'
  - '\mathbf w\gets\mathbf w+\alpha\,\mathbb E\,[\,(v-\hat v)\,\mathbf x(s)\,]'
note: A sampled step drops the expectation, and uses one noisy value at one state.

runs:
  - label: Descent
    spec:
      environment: {kind: target, function: step}
      approximator: {kind: polynomial, degree: 1, initial_weights: [-0.9, -0.5]}
      algorithm: {kind: gradient_mc}
      stop: {steps: 300}

knobs:
  - {kind: slider, id: alpha, label: α, initial: 0.5, stops: [0.05, 0.1, 0.2, 0.5, 1, 1.4, 1.5, 1.6],
     sets: [{path: algorithm.alpha}]}
  - kind: choice
    id: gradient
    label: Gradient
    initial: exact
    options: [exact, sampled]
    cases:
      exact: [{path: algorithm.expected, value: true}]
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [0.5, 1000]
  ramp: [{seconds: 0, pace: 1.5}, {seconds: 4, pace: 3}, {seconds: 14, pace: 40}]
step: {steps: 1}

layout: {columns: 1.25fr 1fr, rows: 2.2fr 1fr, areas: [bowl fit, bowl weights]}
panels:
  - {area: bowl, title: Contours of the error J, view: {kind: contours, x: [-1.5, 2], y: [-0.8, 2.2]}, aspect: 1}
  - {area: fit, title: The line that the weights make, view: {kind: fit, range: [-1, 1.5], limit: true}}
  - {area: weights, title: The two weights, view: {kind: weights, range: [-2, 2], per_tiling: true}, aspect: 2.6}
thumbnail: {area: bowl}
