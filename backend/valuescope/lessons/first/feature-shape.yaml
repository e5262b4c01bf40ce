title: Feature shape
teaser: A long feature is a bet that the value hardly changes along it.
text: >-
  An update spreads as far as its features reach. Stretch them, and each sample is shared
  with distant states one way, and only with close ones the other way.
formulas:
  - '\Delta\hat v(s'')=\alpha\,\delta\;\mathbf x(s'')^\top\mathbf x(s)'
note: All three shapes have the same area, and there are 300 of each. The round ones learn from the same samples.
question:
  text: This target changes from left to right, and not from bottom to top. Which features learn it soonest?
  choices: [Wide and flat, Round, Tall and thin]
  correct: 3
  answer: Tall ones share each sample with states of the same value, and keep different values apart.

runs:
  - label: chosen
    spec:
      environment: &ridges {kind: target, function: ridges, dimensions: 2}
      approximator: {kind: coarse, features: 300}
      algorithm: &rule {kind: gradient_mc, alpha: 0.02}
      stop: {episodes: 3000}
  - label: round
    spec:
      environment: *ridges
      approximator: {kind: coarse, features: 300, radius: 0.12}
      algorithm: *rule
      stop: {episodes: 3000}

knobs:
  - kind: choice
    id: shape
    label: Shape
    initial: tall
    options: [wide, round, tall]
    cases:
      wide: [{path: approximator.radius, run: 0, value: [0.36, 0.04]}]
      round: [{path: approximator.radius, run: 0, value: 0.12}]
      tall: [{path: approximator.radius, run: 0, value: [0.04, 0.36]}]
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}
cursor: [0.42, 0.5]

speed:
  unit: samples
  range: [1, 10000]
  ramp: [{seconds: 0, pace: 4}, {seconds: 3, pace: 20}, {seconds: 14, pace: 600}]
step: {episodes: 1}

layout: {columns: 1.7fr 1fr 1.8fr, rows: 1fr 1fr, areas: [learned target error, learned footprint error]}
squarish_layout: {columns: 2fr 1fr 1fr, rows: 1fr 1.1fr, areas: [learned target footprint, learned error error]}
panels:
  - {area: learned, title: Learned with the chosen shape, runs: [0], aspect: 0.9,
     view: {kind: heatmap, of: estimate, range: [-1, 1]}}
  - {area: target, title: Target, runs: [0], view: {kind: heatmap, of: truth, range: [-1, 1]}, half: true, aspect: 0.85}
  - {area: footprint, title: One update’s footprint, runs: [0], view: {kind: footprint}, half: true, aspect: 0.85}
  - area: error
    title: Error, beside round features
    view:
      kind: curves
      curve: rms_error
      x: {label: samples, range: [1, 3000], log: true}
      y: {label: RMS error, range: [0, 0.8]}
thumbnail: {area: learned, stop: {episodes: 150}}
