title: The spiral
teaser: Every reward is 0, and TD still runs off to infinity.
text: >-
  Three states pay nothing, so every true value is 0. One weight moves the three estimates along a
  spiral around that truth. TD chases its own moving targets, and the chase leads outward.
formulas:
  - '\mathrm dV/\mathrm dw=(Q+\varepsilon I)\,V'
  - '\mathbb E\,\Delta w=\tfrac\alpha3\|V\|^2\,[\,\tfrac38\gamma+\varepsilon(\tfrac14\gamma-1)\,]\;\text{ for TD(0)}'
note: From Tsitsiklis and Van Roy (1997). Each step is the mean update, so noise plays no part.
question:
  text: The spiral stays the same, and Monte Carlo takes over. Which way does it go?
  choices: [Outward as well, Inward, Round and round]
  correct: 2
  answer: >-
    Monte Carlo’s targets are all 0 and hold still, so it truly descends the error. TD’s step is not
    the gradient of anything that measures the distance to the truth.

runs:
  - label: Estimate
    spec:
      environment: {kind: spiral}
      approximator: {kind: spiral}
      stop: {steps: 1000000}

knobs:
  - kind: choice
    id: method
    label: Method
    initial: TD(0)
    options: [TD(0), TD(0.3), Monte Carlo]
    cases:
      TD(0): [{path: algorithm, value: {kind: td, alpha: 0.02, expected: true}}]
      TD(0.3): [{path: algorithm, value: {kind: td, lambda: 0.3, alpha: 0.02, expected: true}}]
      Monte Carlo: [{path: algorithm, value: {kind: gradient_mc, alpha: 0.2, expected: true}}]
  - kind: slider
    id: epsilon
    label: Widening ε
    initial: 0.05
    stops: [0.03, 0.05, 0.1, 0.2, 0.3]
    sets:
      - {path: approximator.epsilon}
  - kind: slider
    id: gamma
    label: γ
    initial: 0.9
    stops: [0, 0.3, 0.5, 0.7, 0.9, 0.99]
    sets:
      - {path: environment.gamma}

speed:
  unit: steps
  range: [1, 1000000]
  ramp:
    - {seconds: 0, pace: 300}
    - {seconds: 11, pace: 150}
    - {seconds: 13, pace: 400}
    - {seconds: 22, pace: 100000}
step: {steps: 1}

layout:
  columns: 1.15fr 1fr
  rows: 1fr 1.6fr
  areas: [spiral ring, spiral error]
panels:
  - area: spiral
    title: The values that one weight can reach
    view: {kind: spiral, span: [-90, 50], radius: 4.5}
    aspect: 1
  - {area: ring, title: "The chain: each arrow has chance ½", view: {kind: ring}, aspect: 2}
  - area: error
    title: Distance from the truth
    view:
      kind: curves
      curve: value_error
      x: {label: step, range: [10, 1000000], log: true}
      y: {label: √VE, range: [0.01, 100], log: true}

thumbnail: {area: spiral, stop: {steps: 2200}}
