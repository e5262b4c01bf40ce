title: What converges
teaser: Every tick opens an example, and every cross a counterexample.
text: >-
  Tables are safe, and so is predicting from whole returns. Trouble needs bootstrapping, together with
  a nonlinear approximator or off-policy data. Open any cell to watch it happen.
note: >-
  Prediction is on-policy. (✓) may wander near a good policy without settling. With one action, Sarsa
  and Q-learning are TD(0).
correction: nonlinear Monte Carlo control has no tick, because nothing guarantees that it converges.

runs:
  # Each action leads to a state of its own. The linear feature is 1 in one state and 2 in the other.
  - label: Error
    spec:
      environment:
        kind: finite
        gamma: 0.9
        max_steps: 100
        transitions: [[[0, 1], [1, 0]], [[0, 1], [1, 0]]]
        rewards: [[0, 0], [0, 0]]
      algorithm: {alpha: 0.01, epsilon: 1}
      stop: {episodes: 150}

knobs:
  - kind: choice
    id: method
    label: On the two states
    initial: Q-learning
    options: [Monte Carlo, Sarsa, Q-learning]
    cases:
      Monte Carlo: [{path: algorithm.kind, value: mc_control}]
      Sarsa: [{path: algorithm.kind, value: sarsa}]
      Q-learning: [{path: algorithm.kind, value: q_learning}]
  - kind: choice
    id: features
    label: Approximator
    initial: Linear
    options: [Table, Linear]
    cases:
      Table: [{path: approximator, value: {kind: table, initial_weights: [1, 2]}}]
      Linear: [{path: approximator, value: {kind: matrix, rows: [[1], [2]], initial_weights: 1}}]

speed:
  unit: steps
  range: [1, 100000]
  ramp:
    - {seconds: 0, pace: 500}
    - {seconds: 5, pace: 1500}
step: {steps: 1}

layout:
  columns: 1fr 1fr
  rows: 1.45fr 1fr
  areas: [prediction control, error error]
panels:
  - area: prediction
    title: Prediction
    view:
      kind: links
      columns: [Table, Linear, Nonlinear]
      rows:
        - label: Monte Carlo
          cells:
            - {verdict: yes, text: the truth, scene: linear-features, knobs: {features: Table, target: Return}}
            - {verdict: yes, text: best fit, scene: linear-features, knobs: {features: RBF, target: Return}}
            - {verdict: yes, text: local best, scene: spiral, knobs: {method: Monte Carlo}}
        - label: TD(0)
          cells:
            - {verdict: yes, text: the truth, scene: linear-features, knobs: {features: Table, target: TD(0)}}
            - {verdict: yes, text: fixed point, scene: linear-features, knobs: {features: RBF, target: TD(0)}}
            - {verdict: no, text: the spiral, scene: spiral, knobs: {method: TD(0)}}
        - label: TD(λ)
          cells:
            - {verdict: yes, text: the truth, scene: linear-features, knobs: {features: Table, target: TD(0.5)}}
            - {verdict: yes, text: fixed point, scene: linear-features, knobs: {features: RBF, target: TD(0.5)}}
            - {verdict: no, text: the spiral, scene: spiral, knobs: {method: TD(0.3)}}
  - area: control
    title: Control
    view:
      kind: links
      columns: [Table, Linear, Nonlinear]
      rows:
        - label: Monte Carlo
          cells:
            - {verdict: yes, text: two states, scene: what-converges, knobs: {method: Monte Carlo, features: Table}}
            - {verdict: partly, text: the car, scene: control, knobs: {method: Monte Carlo}}
            - {text: no guarantee}
        - label: Sarsa
          cells:
            - {verdict: yes, text: two states, scene: what-converges, knobs: {method: Sarsa, features: Table}}
            - {verdict: partly, text: the car, scene: control, knobs: {method: Sarsa}}
            - {verdict: no, text: the spiral, scene: spiral, knobs: {method: TD(0)}}
        - label: Q-learning
          cells:
            - {verdict: yes, text: two states, scene: what-converges, knobs: {method: Q-learning, features: Table}}
            - {verdict: no, text: two states, scene: what-converges, knobs: {method: Q-learning, features: Linear}}
            - {verdict: no, text: the spiral, scene: spiral, knobs: {method: TD(0)}}
  - area: error
    title: "The two-state example: random actions and no rewards, so every true value is 0"
    view:
      kind: curves
      curve: rms_error
      x: {label: episode, range: [0, 150]}
      y: {label: error, range: [0.000001, 1.0e+11], log: true, ticks: [0.000001, 1, 1000000]}
    aspect: 1.2

thumbnail: {area: control, stop: {steps: 1}}
