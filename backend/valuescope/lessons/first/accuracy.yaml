title: Where accuracy goes
teaser: Two weights cannot fit every state. Which ones do they serve?
text: >-
  Two groups cannot be right everywhere, so each must compromise. Then let another policy do the
  walking, with and without importance ratios, and see what changes.
formulas:
  - '\overline{\mathrm{VE}}=\textstyle\sum_s\mu(s)\,[\,v(s)-\hat v(s,\mathbf w)\,]^2'
  - '\text{target}=G_t\,\textstyle\prod_{k\ge t}\pi(A_k\mid S_k)\,/\,b(A_k\mid S_k)'
note: π goes either way 50:50, and b 53:47. Both pictures show π’s true value. Even with ratios, the visits are b’s.
question:
  text: The walker starts in the middle. Where does the step of the right-hand group settle?
  choices: [At the mean value of its states, Nearer the values at the middle, Nearer the values at the end]
  correct: 2
  answer: Each visit is one update, so states count by their visits. The step is 0.335, where the plain mean is 0.471.

runs:
  - label: π
    spec:
      <<: &rest
        environment: {kind: random_walk}
        approximator: {kind: aggregation, groups: 2}
        stop: {episodes: 60000}
      algorithm: {kind: gradient_mc, alpha: 1e-5}
  - label: b
    spec:
      <<: *rest
      algorithm: {kind: gradient_mc, alpha: 1e-5}

knobs:
  - kind: choice
    id: weighting
    label: Best fit, weighted
    initial: uniformly
    options: [by μ, uniformly]
    cases:
      uniformly:
        - {panel: own, path: view.uniform, value: true}
        - {panel: own, path: view.best, value: false}
  # With no correction, the learner takes the behaviour for the policy.
  - kind: choice
    id: behaviour
    label: Behaviour b
    initial: drifts right
    options: [drifts left, drifts right]
    cases:
      drifts left:
        - {path: algorithm.behavior, run: 1, value: [0.53, 0.47]}
        - {path: algorithm.policy, run: 1, value: [0.53, 0.47]}
      drifts right:
        - {path: algorithm.behavior, run: 1, value: [0.47, 0.53]}
        - {path: algorithm.policy, run: 1, value: [0.47, 0.53]}
  - kind: choice
    id: correction
    label: Correction
    initial: none
    options: [none, ratios]
    cases:
      ratios:
        - {path: algorithm.policy, run: 1, value: [0.5, 0.5]}
        - {panel: other, path: title, value: "Following b, with importance ratios"}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [1, 10000000]
  ramp: [{seconds: 0, pace: 20}, {seconds: 1.5, pace: 60}, {seconds: 4, pace: 40000}, {seconds: 13, pace: 1200000}]
step: {episodes: 1}

layout: {columns: 1fr 1fr, rows: 1fr, areas: [own other]}
panels:
  - {area: own, title: Following π, runs: [0], view: {kind: values, range: [-1, 1], best: true}, aspect: 1.1}
  - {area: other, title: "Following b, uncorrected", view: {kind: values, range: [-1, 1], against: true}, aspect: 1.1}
thumbnail: {area: own, stop: {episodes: 10000}}
