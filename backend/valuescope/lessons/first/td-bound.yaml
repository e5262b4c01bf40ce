title: The TD bound
teaser: TD misses the bottom of the bowl, by no more than a known factor.
text: >-
  Monte Carlo heads for the best fit, at the bottom of the bowl. TD stops at a point of its own, further up.
  The bound says how much further at most, and it loosens fast as γ nears 1.
formulas:
  - '\overline{\mathrm{VE}}(\mathbf w_{\mathrm{TD}})\le\dfrac1{1-\gamma}\,\min_{\mathbf w}\overline{\mathrm{VE}}(\mathbf w)'
correction: the bound needs γ < 1 and a problem that never ends. On the 1000-state walk it says nothing.
note: A random walk on a chain of 10 states, of which the last three pay. The updates are TD’s expected ones.

runs:
  - label: TD
    spec:
      environment: {kind: chain_walk, states: 10, goals: [8, 9, 10]}
      algorithm: {kind: td, expected: true, alpha: 1}
      stop: {steps: 1500}

knobs:
  - {kind: slider, id: gamma, label: γ, initial: 0.9, stops: [0.5, 0.7, 0.8, 0.9, 0.95, 0.99],
     sets: [{path: environment.gamma}]}
  - kind: choice
    id: features
    label: Features
    initial: two groups
    options: [two groups, a line]
    cases:
      two groups: [{path: approximator, value: {kind: aggregation, groups: 2}}]
      a line: [{path: approximator, value: {kind: polynomial, degree: 1, orthogonal: true}}]

speed:
  unit: steps
  range: [0.5, 1000]
  ramp: [{seconds: 0, pace: 3}, {seconds: 6, pace: 12}, {seconds: 14, pace: 250}]
step: {steps: 1}

layout: {columns: 1.5fr 1fr, rows: 1fr, areas: [bowl bound]}
panels:
  - {area: bowl, title: "TD’s path, on the contours of the value error", view: {kind: contours}, aspect: 1}
  - {area: bound, title: "Value error, as √VE", view: {kind: bound}}
thumbnail: {area: bowl, stop: {steps: 200}}
