title: Feature width
teaser: Width decides the first guesses, and hardly the last.
text: >-
  Three sets of 50 intervals learn a square pulse from the same samples. Narrow ones start spiky and
  broad ones smooth. In the end, how many there are decides how sharp the edges get.
formulas:
  - '\mathbf w\gets\mathbf w+\tfrac{0.2}{n}\,[\,v(s)-\hat v(s,\mathbf w)\,]\,\mathbf x(s)'
note: Here n is the number of intervals that a state lies in. Four of each set are drawn under the curve.

runs:
  - label: narrow
    spec:
      environment: &pulse {kind: target, function: pulse, noise: 0}
      approximator: {kind: coarse, features: 50, radius: 0.04}
      algorithm: {kind: gradient_mc, alpha: 0.05}
  - label: medium
    spec:
      environment: *pulse
      approximator: {kind: coarse, features: 50, radius: 0.1}
      algorithm: {kind: gradient_mc, alpha: 0.02}
  - label: broad
    spec:
      environment: *pulse
      approximator: {kind: coarse, features: 50, radius: 0.28}
      algorithm: {kind: gradient_mc, alpha: 0.00714}

knobs:
  - {kind: slider, id: samples, label: Stop at, initial: 10240, stops: [10, 40, 160, 640, 2560, 10240],
     integer: true, sets: [{path: stop.episodes}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: samples
  range: [1, 100000]
  ramp: [{seconds: 0, pace: 4}, {seconds: 5, pace: 15}, {seconds: 16, pace: 4000}]
step: {episodes: 1}

layout: {columns: 1fr 1fr 1fr, rows: 1fr, areas: [narrow medium broad]}
panels:
  - {area: narrow, title: Narrow features, runs: [0], view: &fit {kind: fit, range: [-0.4, 1.3], fields: true}}
  - {area: medium, title: Medium features, runs: [1], view: *fit}
  - {area: broad, title: Broad features, runs: [2], view: *fit}
thumbnail: {area: medium, stop: {episodes: 160}}
