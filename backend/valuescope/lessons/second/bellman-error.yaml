title: The Bellman error
teaser: Minimising the squared error of the Bellman equation finds the wrong values.
text: >-
  Q* makes δ zero on average, but the mean of δ² also counts how much δ varies. Flatter values vary
  less, so the minimiser buys a lower loss with a bias. Freezing the targets removes the temptation.
formulas:
  - '\delta=R+\gamma\max_a Q(S'',a)-Q(S,A)'
  - '\mathbb E\,\delta^2=(\mathbb E\,\delta)^2+\operatorname{Var}\delta\quad\text{in each }(s,a)'
note: A table on the four-state chain, where a move that fails goes the other way. Both methods have the same samples.
correction: the variance can be zero. It is when every move succeeds, and then both methods find Q*.
question:
  text: With a thousand times the data, what becomes of the minimiser’s gap to Q*?
  choices: [It closes, It shrinks about thirtyfold, It stays]
  correct: 3
  answer: >-
    More data only measures the wrong loss more exactly. The variance comes from the slipping moves,
    and not from having few samples.

runs:
  - label: Minimiser
    spec:
      environment: &chain {kind: chain_walk, states: 4}
      approximator: {kind: table}
      algorithm: {kind: bellman_residual}
      stop: {iterations: 80}
  - label: Fitted Q
    spec:
      environment: *chain
      approximator: {kind: table}
      algorithm: {kind: fitted_q}
      stop: {iterations: 80}

knobs:
  - kind: slider
    id: success
    label: Move succeeds
    initial: 0.9
    stops: [0.8, 0.85, 0.9, 0.95, 1]
    sets:
      - {path: environment.success}
  - kind: slider
    id: samples
    label: Samples
    initial: 1000
    stops: [300, 1000, 10000, 100000, 300000]
    integer: true
    sets:
      - {path: algorithm.data.uniform}

speed:
  unit: iterations
  range: [0.2, 100]
  ramp:
    - {seconds: 0, pace: 2}
    - {seconds: 6, pace: 20}
step: {iterations: 1}

layout:
  columns: 1fr 1fr 1fr
  rows: 1fr
  areas: [minimiser fitted loss]
panels:
  - {area: minimiser, title: The minimiser of δ², view: {kind: bars, range: [0, 10.5]}, runs: [0], aspect: 1.2}
  - {area: fitted, title: "Fitted Q, with frozen targets", view: {kind: bars, range: [0, 10.5]}, runs: [1], aspect: 1.2}
  - {area: loss, title: The loss of each, view: {kind: loss-split, range: [0, 0.16]}, aspect: 1.5}

thumbnail: {area: minimiser, stop: {iterations: 10}}
