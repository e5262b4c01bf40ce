title: Conditioning
teaser: A little ε steadies the solution, and a lot shrinks it.
text: >-
  With few samples, the data says almost nothing about some mixes of the weights: their eigenvalues are near
  zero, and the fit swings wildly. Adding εI lifts every eigenvalue by ε.
formulas:
  - '\mathbf w=\big(\textstyle\sum\mathbf x\,\mathbf x^\top+\varepsilon I\big)^{-1}\sum\mathbf x\,G'
note: There are 12 Gaussian features. With fewer samples than that, and ε = 0, there is no single solution at all.
question:
  text: With εI added to the matrix, what does the solution minimise?
  choices: [The squared error as before, "The squared error plus ε‖w‖²", The largest error]
  correct: 2
  answer: This is ridge regression. Large weights now cost something, so those that the data leaves open go to zero.

runs:
  - label: Tiny ε
    spec:
      <<: &rest
        environment: {kind: target, function: waves, noise: 0.15}
        approximator: {kind: rbf, per_dimension: 12, constant: false}
        stop: {iterations: 1}
      algorithm: {kind: lsmc, ridge: 1e-8}
  - label: Your ε
    spec:
      <<: *rest
      algorithm: {kind: lsmc}
  - label: Large ε
    spec:
      <<: *rest
      algorithm: {kind: lsmc, ridge: 10}

knobs:
  - {kind: slider, id: samples, label: Samples, initial: 14, stops: [6, 10, 14, 20, 50, 200, 1000],
     integer: true, sets: [{path: algorithm.data.episodes}]}
  - {kind: slider, id: ridge, label: "ε, in the middle", initial: 0.03, stops: [0, 1e-6, 1e-4, 1e-3, 0.03, 0.3, 3],
     sets: [{path: algorithm.ridge, run: 1}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed: {unit: iterations, range: [1, 100], ramp: []}

layout:
  columns: 1fr 1fr 1fr
  rows: 1.3fr 1fr
  areas: [tiny yours large, tiny-matrix your-matrix large-matrix]
panels:
  - {area: tiny, title: "ε = 10⁻⁸: all but singular", runs: [0], view: &fit {kind: fit, range: [-2, 2], samples: true}}
  - {area: tiny-matrix, title: Its eigenvalues, runs: [0], view: &bars {kind: spectrum, range: [1e-8, 1e4]}, aspect: 1.9}
  - {area: yours, title: Your ε, runs: [1], view: *fit}
  - {area: your-matrix, title: Its eigenvalues, runs: [1], view: *bars, aspect: 1.9}
  - {area: large, title: "ε = 10: shrunk", runs: [2], view: *fit}
  - {area: large-matrix, title: Its eigenvalues, runs: [2], view: *bars, aspect: 1.9}
thumbnail: {area: tiny}
