title: Why “semi”?
teaser: TD follows only half of a gradient. Here is the whole of it.
text: >-
  TD’s target depends on the weights too, and TD pretends that it does not. The full gradient
  drops the pretence, and moves the next state’s value as well as this one’s.
formulas:
  - '\text{semi: }\Delta\mathbf w=\alpha\,\delta\;\nabla\hat v(S)'
  - '\text{full: }\Delta\mathbf w=\alpha\,\delta\;[\,\nabla\hat v(S)-\gamma\,\nabla\hat v(S'')\,]'
correction: the value error is not the squared TD error. They are different objectives, with different minima.
question:
  text: TD(0) leaves a term out of the gradient of δ². If we put it back, what happens to the values?
  choices: [They get closer to the truth, "They are the same, but come sooner", They get worse]
  correct: 3
  answer: The true gradient does minimise δ², but δ is small when neighbours agree, whether or not they are right.

runs:
  - label: TD
    spec:
      <<: &rest
        environment: {kind: random_walk}
        approximator: {kind: aggregation}
        stop: {episodes: 100000}
      algorithm: {kind: td, alpha: 5e-4}
  - label: chosen
    spec:
      <<: *rest
      algorithm: {kind: residual_gradient, alpha: 5e-4}

knobs:
  - kind: choice
    id: target
    label: The second learner’s target is
    initial: differentiated
    options: [held, differentiated]
    cases:
      held:
        - {path: algorithm.kind, run: 1, value: td}
        - {panel: full, path: title, value: "Target held: it is TD again"}
  - {kind: slider, id: groups, label: Groups, initial: 10, stops: [5, 10, 20], integer: true,
     sets: [{path: approximator.groups}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [1, 10000000]
  ramp: [{seconds: 0, pace: 20}, {seconds: 1.5, pace: 60}, {seconds: 4, pace: 40000}, {seconds: 13, pace: 1200000}]
step: {episodes: 1}

layout: {columns: 1fr 1fr 1.2fr, rows: 1fr, areas: [semi full error]}
panels:
  - {area: semi, title: "TD(0): the semi-gradient", runs: [0], aspect: 1.1,
     view: &values {kind: values, range: [-1, 1]}}
  - {area: full, title: "Target differentiated: the full gradient", runs: [1], view: *values, aspect: 1.1}
  - area: error
    title: Value error, weighted by μ
    aspect: 1.1
    view:
      kind: curves
      curve: value_error
      x: {label: episodes, range: [1, 100000], log: true}
      y: {label: √VE, range: [0, 0.45], ticks: [0, 0.1, 0.2, 0.3, 0.4]}
thumbnail: {area: full, stop: {episodes: 15000}}
