title: From Sarsa to Q-learning
teaser: Two targets for the same step, side by side.
text: >-
  Sarsa bootstraps from the action that it takes next, and Q-learning from the best one. Here are
  both targets for the same step. Watch them as you turn ε.
formulas:
  - '\text{Sarsa: }R+\gamma\,\hat q(S'',A'',\mathbf w)'
  - '\text{Q-learning: }R+\gamma\,\max\nolimits_a\hat q(S'',a,\mathbf w)'
note: The player learns by Sarsa. Q-learning’s target is worked out from the same step and the same weights.
question:
  text: On which steps is Q-learning’s target different from Sarsa’s?
  choices: [On every step, When the next action explores, When the reward is not zero]
  correct: 2
  answer: A greedy A′ is the maximum. An exploring one is worth less, so Sarsa’s target is never the higher.

runs:
  - label: Sarsa
    spec:
      environment: {kind: maze}
      approximator: {kind: polynomial, degree: 1, interactions: false}
      algorithm: {kind: sarsa, alpha: 0.03}
      stop: {steps: 100000}

knobs:
  - {kind: slider, id: epsilon, label: ε, initial: 0.4, stops: [0, 0.1, 0.2, 0.4, 0.7, 1], live: true,
     sets: [{path: algorithm.epsilon}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [0.2, 1000]
  # A short burst gives it values worth comparing.
  ramp: [{seconds: 0, pace: 1000}, {seconds: 1, pace: 1000}, {seconds: 1.2, pace: 0.7}]
step: {steps: 1}

layout: {columns: 1fr 1.2fr, rows: 1fr, areas: [maze targets]}
panels:
  - {area: maze, title: The next state S′, view: {kind: maze}, aspect: 1.25}
  - {area: targets, title: "Its action values, and both targets", view: {kind: targets, range: [-5, 3]}, aspect: 0.95}
thumbnail: {area: targets, stop: {steps: 1000}}
