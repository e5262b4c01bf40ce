title: Linear against a network
teaser: A network is a linear method that moves its own features.
text: >-
  The output is a weighted sum of the last hidden units. Freeze the hidden layers, and those are just
  three fixed features. Free them, and they turn and slide to where the target needs them.
formulas:
  - '\mathbf x(s)=\tanh\!\big(W_2\tanh(W_1s+\mathbf b_1)+\mathbf b_2\big)'
  - '\hat v(s)=\mathbf w^\top\mathbf x(s)+b'
note: Both networks start alike. On the smooth target, the free one can stall for a while before it learns.

runs:
  - label: Free
    spec:
      environment: &target {kind: target, dimensions: 2, noise: 0.05}
      approximator: {kind: network, hidden: [3, 3], activation: tanh}
      algorithm: {kind: gradient_mc}
      stop: {episodes: 2000000}
  - label: Frozen
    spec:
      environment: *target
      approximator: {kind: network, hidden: [3, 3], activation: tanh, frozen: true}
      algorithm: {kind: gradient_mc}
      stop: {episodes: 2000000}

knobs:
  - kind: choice
    id: hidden
    label: Hidden layers
    initial: Free
    options: [Free, Frozen]
    cases:
      Free: [{path: runs, panel: network, value: [0]}]
      Frozen: [{path: runs, panel: network, value: [1]}]
  - kind: choice
    id: target
    label: Target
    initial: Step
    options: [Step, Smooth]
    cases:
      Step:
        - {path: environment.function, value: step}
        - {path: algorithm.alpha, value: 0.03}
      Smooth:
        - {path: environment.function, value: bump}
        - {path: algorithm.alpha, value: 0.2}
        - {path: view.y.range, panel: error, value: [0, 0.4]}
  - kind: integer
    id: seed
    label: Seed
    initial: 0
    sets:
      - {path: seed}

speed:
  unit: samples
  range: [1, 1000000]
  ramp:
    - {seconds: 0, pace: 30}
    - {seconds: 4, pace: 1000}
    - {seconds: 9, pace: 15000}
    - {seconds: 13, pace: 300000}
step: {episodes: 1}

layout:
  columns: 1.5fr 1fr
  rows: 1fr 1.15fr
  areas: [network target, network error]
panels:
  - area: network
    title: What each unit responds to
    view: {kind: network, range: [-0.1, 1.1]}
    runs: [0]
    aspect: 1.3
  - {area: target, title: The target, view: {kind: heatmap, of: truth, range: [-0.1, 1.1]}, aspect: 1.6}
  - area: error
    title: Error
    view:
      kind: curves
      curve: value_error
      x: {label: samples, range: [10, 2000000], log: true, ticks: [10, 1000, 100000]}
      y: {label: √VE, range: [0, 0.75]}

thumbnail: {area: network, stop: {episodes: 3000}}
