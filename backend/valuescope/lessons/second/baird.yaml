title: Baird’s star
teaser: Three harmless ingredients that explode together.
text: >-
  Raising an upper state toward the lower one lifts the shared w₈, which lifts the lower one twice as
  much. Off-policy, the lower state is updated too seldom to come back down.
formulas:
  - '\mathbf w\gets\mathbf w+\alpha\,\rho\,\delta\,\mathbf x(S)'
  - '\delta=\gamma\,\hat v(S'')-\hat v(S)\qquad\rho=\pi(A|S)\,/\,b(A|S)'
note: >-
  No rewards, γ = 0.99, mean updates. The dashed move leads to any upper state. On-policy, √VE
  counts only the lower.
question:
  text: Bootstrapping, off-policy data and approximation. How many must go, to stop the explosion?
  choices: [Any one, Any two, All three]
  correct: 1
  answer: >-
    It takes all three. Returns do not depend on the weights, on-policy visits pull the lower state
    back down, and a table shares nothing between states.

runs:
  - label: Estimate
    spec:
      environment: {kind: baird}
      algorithm: {alpha: 0.01, expected: true}
      stop: {steps: 1000000}

knobs:
  - kind: choice
    id: target
    label: Target
    initial: Bootstrap
    options: [Bootstrap, Return]
    cases:
      Bootstrap: [{path: algorithm.kind, value: td}]
      Return: [{path: algorithm.kind, value: gradient_mc}]
  - kind: choice
    id: data
    label: Data
    initial: Off-policy
    options: [Off-policy, On-policy]
    cases:
      Off-policy: [{path: algorithm.behavior, value: [0.857142857143, 0.142857142857]}]
      On-policy: [{path: algorithm.behavior, value: [0, 1]}]
  - kind: choice
    id: values
    label: Values
    initial: Approximate
    options: [Approximate, Table]
    cases:
      Approximate: [{path: approximator, value: {kind: matrix}}]
      Table:
        - {path: approximator, value: {kind: table, initial_weights: [3, 3, 3, 3, 3, 3, 12]}}

speed:
  unit: steps
  range: [1, 1000000]
  ramp:
    - {seconds: 0, pace: 25}
    - {seconds: 8, pace: 400}
    - {seconds: 12, pace: 3000}
    - {seconds: 17, pace: 300000}
step: {steps: 1}

layout:
  columns: 1.3fr 1fr
  rows: 1fr 1fr
  areas: [star weights, star error]
panels:
  - {area: star, title: Each state’s estimate. The truth is 0, view: {kind: star}, aspect: 1.1}
  - area: weights
    title: The weights, on a log scale
    view: {kind: log-weights, range: [-100, 1000000]}
    aspect: 1.7
  - area: error
    title: Error
    view:
      kind: curves
      curve: value_error
      x: {label: step, range: [10, 1000000], log: true}
      y: {label: √VE, range: [0.000001, 1.0e+15], log: true, ticks: [0.000001, 1, 1000000, 1.0e+12]}
    aspect: 1.7

thumbnail: {area: star, stop: {steps: 1000}}
