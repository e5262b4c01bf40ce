title: From TD to Monte Carlo
teaser: One number joins TD(0) to Monte Carlo.
text: >-
  The λ-return mixes the returns of every length. A trace does the same backward, by passing each
  error to the states just visited. λ = 0 is TD(0), and λ = 1 is Monte Carlo.
formulas:
  - 'G_t^\lambda=(1-\lambda)\textstyle\sum_{n\ge1}\lambda^{n-1}G_{t:t+n}'
  - '\mathbf z\gets\gamma\lambda\mathbf z+\mathbf x(S)\qquad\mathbf w\gets\mathbf w+\alpha\,\delta\,\mathbf z'
note: The 1000-state walk in 10 groups. All three methods learn from the same episodes.
correction: >-
  linear TD reaches its own fixed point, and only on-policy. That is the best fit when λ is 1.
question:
  text: Given endless data and shrinking steps, does λ still matter?
  choices: ["No: it only changes the speed", "Yes: it changes where learning ends"]
  correct: 2
  answer: >-
    With a table, every λ ends at the true values. With features, a bootstrapped target inherits
    their errors: √VE ends at 0.117 for λ = 0, 0.060 for λ = 0.8, and 0.054 for λ = 1.

runs:
  - label: TD(λ)
    spec:
      environment: &walk {kind: random_walk}
      approximator: &groups {kind: aggregation, groups: 10}
      algorithm: {kind: td, trace: accumulating, alpha: 0.0001}
      stop: &stop {episodes: 100000}
  - label: TD(0)
    spec:
      environment: *walk
      approximator: *groups
      algorithm: {kind: td, alpha: 0.0003}
      stop: *stop
  - label: MC
    spec:
      environment: *walk
      approximator: *groups
      algorithm: {kind: gradient_mc, alpha: 0.00002}
      stop: *stop

knobs:
  - kind: slider
    id: lambda
    label: λ
    initial: 0.6
    stops: [0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 1]
    sets:
      - {path: algorithm.lambda, run: 0}

speed:
  unit: steps
  range: [1, 10000000]
  ramp:
    - {seconds: 0, pace: 5}
    - {seconds: 2.5, pace: 12}
    - {seconds: 5, pace: 60000}
    - {seconds: 9, pace: 1000000}
    - {seconds: 13, pace: 1000000}
    - {seconds: 15, pace: 6}
step: {steps: 1}

layout:
  columns: 1fr 1.75fr 2.1fr
  rows: 1fr 1fr
  areas: [returns values error, trace values error]
squarish_layout:
  columns: 2.1fr 1fr 1fr
  rows: 1fr 1.4fr
  areas: [values returns trace, values error error]
panels:
  - area: values
    title: TD(λ) and its limit
    view: {kind: values, range: [-1, 1], best: true}
    runs: [0]
    aspect: 1.1
  - {area: returns, title: n-step returns, view: {kind: return-weights}, runs: [0], half: true, aspect: 1.1}
  - {area: trace, title: The trace, view: {kind: credit}, runs: [0], half: true, aspect: 1.1}
  - area: error
    title: Error, with each limit dashed
    view:
      kind: curves
      curve: value_error
      x: {label: episode, range: [100, 100000], log: true}
      y: {label: √VE, range: [0.04, 0.45], log: true, ticks: [0.05, 0.1, 0.2, 0.4]}
    aspect: 1.3

thumbnail: {area: values, stop: {episodes: 20000}}
