title: Step sizes
teaser: Fixed steps jitter, 1/t converges, and 1/t² stalls.
text: >-
  Steps must shrink fast enough to average out the noise, and slowly enough to cover any distance.
  A fixed step fails the first test, and 1/t² fails the second. 1/t passes both.
formulas:
  - '\mathbf w\gets\mathbf w+\alpha_t\,[\,U_t-\hat v(S_t,\mathbf w)\,]\,\nabla\hat v(S_t,\mathbf w)'
  - '\textstyle\sum\alpha_t=\infty\qquad\sum\alpha_t^2<\infty'
note: Every schedule has the same noisy samples and the same start. The rings are contours of the error.
correction: the step is added. With a minus before α, this rule would climb the error.

runs:
  - label: Estimate
    spec:
      environment: {kind: target, function: constant}
      approximator: {kind: fourier, order: 1, initial_weights: [-2, 2]}
      stop: {episodes: 100000}

knobs:
  - kind: choice
    id: schedule
    label: Schedule
    initial: Fixed
    options: [Fixed, 1/t, 1/t²]
    cases:
      Fixed:
        - {path: algorithm, value: {kind: gradient_mc, alpha: 0.1}}
      1/t:
        - {path: algorithm, value: {kind: gradient_mc, alpha: 1, schedule: inverse}}
        - {path: title, panel: weights, value: "α = 1/t: the weights close in on the best fit"}
      1/t²:
        - {path: algorithm, value: {kind: gradient_mc, alpha: 1, schedule: inverse_square}}
        - {path: title, panel: weights, value: "α = 1/t²: the steps run out on the way"}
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
    - {seconds: 0, pace: 4}
    - {seconds: 4, pace: 30}
    - {seconds: 11, pace: 30000}
step: {episodes: 1}

layout:
  columns: 1.1fr 1fr
  rows: 1fr
  areas: [weights error]
panels:
  - area: weights
    title: "α = 0.1: any noise keeps the weights moving"
    view: {kind: contours, x: [-3, 4], y: [-2, 3.5]}
    aspect: 1.1
  - area: error
    title: Error
    view:
      kind: curves
      curve: value_error
      x: {label: samples, range: [1, 100000], log: true}
      y: {label: √VE, range: [0.001, 5], log: true, ticks: [0.001, 0.01, 0.1, 1]}
    aspect: 1.3

thumbnail: {area: weights, stop: {episodes: 300}}
