title: Control
teaser: Three targets for the same car, and how much each depends on luck.
text: >-
  Learn action values, and mostly take the best. Sarsa corrects only the last step, and a trace
  passes each error back along the path. Monte Carlo waits for the whole return, and inherits its noise.
formulas:
  - '\mathbf w\gets\mathbf w+\alpha\,[\,U_t-\hat q(S_t,A_t)\,]\,\mathbf x(S_t,A_t)'
  - 'U_t=G_t,\quad R_{t+1}+\gamma\hat q(S_{t+1},A_{t+1}),\quad\text{or }G_t^\lambda'
note: ε is 0.1, and an episode is cut off after 1,000 steps. Grey curves are running means, one for each seed.

runs:
  - label: Car
    spec:
      environment: {kind: mountain_car, max_steps: 1000}
      stop: {episodes: 300}

knobs:
  - kind: choice
    id: method
    label: Method
    initial: Sarsa(0.9)
    options: [Monte Carlo, Sarsa, Sarsa(0.9)]
    cases:
      Monte Carlo: [{path: algorithm, value: &mc {kind: mc_control, epsilon: 0.1}}]
      Sarsa: [{path: algorithm, value: &sarsa {kind: sarsa, epsilon: 0.1}}]
      Sarsa(0.9): [{path: algorithm, value: &traced {kind: sarsa, epsilon: 0.1, lambda: 0.9}}]
  - kind: choice
    id: features
    label: Features
    initial: Tiles
    options: [Tiles, Gaussians, Fourier]
    cases:
      Tiles: [{path: approximator.kind, value: tiles}]
      Gaussians: [{path: approximator.kind, value: rbf}]
      Fourier: [{path: approximator.kind, value: fourier}]

speed:
  unit: steps
  range: [1, 100000]
  ramp:
    - {seconds: 0, pace: 40}
    - {seconds: 3, pace: 80}
    - {seconds: 7, pace: 6000}
    - {seconds: 11, pace: 6000}
    - {seconds: 13, pace: 30}
step: {steps: 1}

layout:
  columns: 1.6fr 1fr 1.15fr
  rows: 1fr 1.75fr
  areas: [credit hill choices, credit seeds seeds]
panels:
  - {area: credit, title: The states that this step’s error corrects, view: {kind: credit}, aspect: 1.1}
  - {area: hill, title: The car, view: {kind: hill}, aspect: 2}
  - {area: choices, title: Its ε-greedy choice, view: {kind: choices}, aspect: 2.6}
  - area: seeds
    title: Steps to the goal, on 8 seeds
    view:
      kind: seed-curves
      curve: episode_steps
      seeds: 8
      methods:
        - {label: Monte Carlo, algorithm: *mc}
        - {label: Sarsa, algorithm: *sarsa}
        - {label: Sarsa(0.9), algorithm: *traced}
      x: {label: episode, range: [0, 300], ticks: [0, 200]}
      y: {label: steps, range: [0, 1000], ticks: [0, 500, 1000]}
    aspect: 1.3

thumbnail: {area: hill, stop: {steps: 20000}}
