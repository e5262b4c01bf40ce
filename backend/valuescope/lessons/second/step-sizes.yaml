title: Step sizes
teaser: Fixed steps jitter, 1/t converges, and 1/t² stalls.
text: >-
  Steps must shrink fast enough to average out the noise, and slowly enough to cover any distance.
  A fixed step fails the first test, and 1/t² fails the second. 1/t passes both.
formulas:
  - '\mathbf w\gets\mathbf w+\alpha_t\,[\,U_t-\hat v(S_t,\mathbf w)\,]\,\nabla\hat v(S_t,\mathbf w)'
  - '\textstyle\sum\alpha_t=\infty\qquad\sum\alpha_t^2<\infty'
note: Two weights, fitted to the same noisy samples from the same start. The rings are contours of the error.
correction: the step is added. With a minus before α, this rule would climb the error.

runs:
  - label: Fixed
    spec:
      environment: &target {kind: target, function: constant}
      approximator: &features {kind: fourier, order: 1, initial_weights: [-2, 2]}
      algorithm: {kind: gradient_mc, alpha: 0.1}
      stop: &stop {episodes: 100000}
  - label: 1/t
    spec:
      environment: *target
      approximator: *features
      algorithm: {kind: gradient_mc, alpha: 1, schedule: inverse}
      stop: *stop
  - label: 1/t²
    spec:
      environment: *target
      approximator: *features
      algorithm: {kind: gradient_mc, alpha: 1, schedule: inverse_square}
      stop: *stop

knobs:
  - kind: slider
    id: noise
    label: Noise
    initial: 1
    stops: [0, 0.25, 0.5, 1, 2]
    sets:
      - {path: environment.noise}
  - kind: integer
    id: seed
    label: Seed
    initial: 0
    sets:
      - {path: seed}

speed:
  unit: samples
  range: [1, 100000]
  ramp:
    - {seconds: 0, pace: 3}
    - {seconds: 7, pace: 40}
    - {seconds: 17, pace: 30000}
step: {episodes: 1}

layout:
  columns: 1fr 1fr 1fr 1.6fr
  rows: 1fr
  areas: [constant inverse square error]
squarish_layout:
  columns: 1fr 1fr 1fr
  rows: 1.3fr 1fr
  areas: [constant inverse square, error error error]
panels:
  - area: constant
    title: A fixed α = 0.1 jitters
    view: &contours {kind: contours, x: [-2.5, 3], y: [-2.5, 4.5]}
    runs: [0]
  - {area: inverse, title: α = 1/t converges, view: *contours, runs: [1]}
  - {area: square, title: α = 1/t² stalls, view: *contours, runs: [2]}
  - area: error
    title: Error
    view:
      kind: curves
      curve: value_error
      x: {label: samples, range: [1, 100000], log: true, ticks: [1, 100, 10000]}
      y: {label: √VE, range: [0.001, 5], log: true, ticks: [0.001, 0.01, 0.1, 1]}

thumbnail: {area: constant, stop: {episodes: 300}}
