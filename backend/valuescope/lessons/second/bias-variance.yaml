title: Bias and variance
teaser: Too few weights miss the shape, and too many chase the noise.
text: >-
  Fit the same target to 30 noisy datasets. Bias is how far their mean fit lies from the truth, and
  variance is how much the fits disagree. More weights trade the first for the second.
formulas:
  - '\mathbb E\,(\hat v-v)^2=\underbrace{(\mathbb E\,\hat v-v)^2}_{\text{bias}^2}+\underbrace{\mathbb E\,(\hat v-\mathbb E\,\hat v)^2}_{\text{variance}}'
note: >-
  Least squares on Gaussians. A mean of 30 fits keeps a thirtieth of their variance, which lifts the
  right end of bias².
question:
  text: With ten times the data, where is the bottom of the U?
  choices: [At fewer weights, In the same place, At more weights]
  correct: 3
  answer: >-
    Data lowers the variance and leaves the bias much as it was, so more weights become affordable.
    The bottom moves down and to the right.

runs:
  - label: Fit
    spec:
      environment: {kind: target, function: pulse, noise: 0.5}
      approximator: {kind: rbf, constant: false}
      algorithm: {kind: fitted_q, regather: true, ridge: 0.001}
      stop: {iterations: 1000}

knobs:
  - kind: slider
    id: dimension
    label: Weights
    initial: 12
    stops: &dimensions [2, 4, 6, 8, 12, 16, 24, 32, 48, 64]
    integer: true
    sets:
      - {path: approximator.per_dimension}
  - kind: slider
    id: samples
    label: Samples
    initial: 100
    stops: [30, 100, 300, 1000]
    integer: true
    sets:
      - {path: algorithm.data.steps}

speed:
  unit: datasets
  range: [0.2, 20]
  ramp:
    - {seconds: 0, pace: 0.8}
step: {iterations: 1}

layout:
  columns: 1.25fr 1fr
  rows: 1fr
  areas: [fits errors]
panels:
  - area: fits
    title: One fit for each dataset
    view: {kind: fits, datasets: 30, range: [-1, 2]}
    aspect: 1.1
  - area: errors
    title: Error, by the number of weights
    view:
      kind: bias-variance
      datasets: 30
      setting: per_dimension
      stops: *dimensions
      x: {label: weights, range: [2, 64], log: true, ticks: [2, 4, 8, 16, 32, 64]}
      y: {label: squared error, range: [0.001, 4], log: true}
    aspect: 1.1

thumbnail: {area: fits, stop: {iterations: 1}}
