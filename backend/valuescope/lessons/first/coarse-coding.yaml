title: Coarse coding
teaser: Two states are alike as far as they lie in the same circles.
text: >-
  Each circle is a feature: 1 inside, 0 outside. An update raises the weights of the lit circles, so
  another state moves in proportion to how many of those it lies in.
formulas:
  - '\Delta\hat v(s'')=\alpha\,\delta\;\mathbf x(s'')^\top\mathbf x(s)'
note: The footprint is 1 at the updated state. Small circles leave gaps; large ones learn fast and blur.

runs:
  - label: estimate
    spec:
      environment: {kind: target, function: waves, dimensions: 2}
      approximator: {kind: coarse, features: 41}
      algorithm: {kind: gradient_mc, alpha: 0.03}
      stop: {episodes: 20000}

knobs:
  - {kind: slider, id: radius, label: Radius, initial: 0.2, stops: [0.08, 0.12, 0.16, 0.2, 0.25, 0.32],
     sets: [{path: approximator.radius}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}
cursor: [0.62, 0.45]

speed:
  unit: samples
  range: [1, 100000]
  ramp: [{seconds: 0, pace: 2}, {seconds: 3, pace: 10}, {seconds: 15, pace: 2000}]
step: {episodes: 1}

layout: {columns: 1.9fr 1.8fr 1fr, rows: 1fr 1fr, areas: [circles footprint learned, circles footprint target]}
squarish_layout: {columns: 2.2fr 1fr 1fr, rows: 1.3fr 1fr, areas: [circles footprint footprint, circles learned target]}
panels:
  - {area: circles, title: "The circles: drag the state", view: {kind: circles}, aspect: 0.95}
  - {area: footprint, title: One update’s footprint, view: {kind: footprint}, aspect: 0.9}
  - {area: learned, title: Learned so far, view: {kind: heatmap, of: estimate, range: [-1, 1]}, half: true, aspect: 0.85}
  - {area: target, title: Target, view: {kind: heatmap, of: truth, range: [-1, 1]}, half: true, aspect: 0.85}
thumbnail: {area: circles, stop: {episodes: 1}}
