title: Linear features
teaser: A table is the linear method whose features are the identity matrix.
text: >-
  Each column of the matrix is one state’s features, and its value is their weighted sum. Give every
  state a feature of its own, and the weights are a table: exact, but as many as the states.
formulas:
  - '\hat v(s,\mathbf w)=\mathbf w^\top\mathbf x(s)'
  - '\text{table: }\;x_i(s)=\mathbf 1[s=i],\quad\hat v(s,\mathbf w)=w_s'
note: A random walk along 25 states, two of which pay. Each step is the mean update over all states.

runs:
  - label: Fit
    spec:
      environment: {kind: chain_walk, states: 25}
      stop: {steps: 100000}

knobs:
  - kind: choice
    id: features
    label: Features
    initial: Table
    options: [Table, RBF, Random Fourier, Spline, Polynomial]
    cases:
      Table:
        - {path: approximator, value: {kind: table}}
        - {path: view.range, panel: weights, value: [0, 2.8]}
        - {path: title, panel: weights, value: "The weights: here they are the values themselves"}
      RBF: [{path: approximator, value: {kind: rbf, per_dimension: 9, sigma: 2, constant: false}}]
      Random Fourier:
        - {path: approximator, value: {kind: random_fourier, features: 9, length_scale: 0.04}}
        - {path: view.range, panel: weights, value: [-5, 5]}
      Spline: [{path: approximator, value: {kind: spline, intervals: 7, degree: 2}}]
      Polynomial: [{path: approximator, value: {kind: polynomial, degree: 8, orthogonal: true}}]
  - kind: choice
    id: target
    label: Target
    initial: Return
    options: [Return, TD(0), TD(0.5)]
    cases:
      Return: [{path: algorithm, value: {kind: gradient_mc, expected: true}}]
      TD(0): [{path: algorithm, value: {kind: td, expected: true}}]
      TD(0.5): [{path: algorithm, value: {kind: td, lambda: 0.5, expected: true}}]

speed:
  unit: steps
  range: [1, 100000]
  ramp:
    - {seconds: 0, pace: 6}
    - {seconds: 5, pace: 40}
    - {seconds: 16, pace: 30000}
step: {steps: 1}

layout:
  columns: 1fr 1.2fr
  rows: 1.45fr 1fr
  areas: [matrix values, matrix weights]
panels:
  - {area: matrix, title: The feature matrix, view: {kind: feature-matrix}, aspect: 1}
  - {area: values, title: The fit, view: {kind: values, range: [0, 2.8], best: true}, aspect: 1.3}
  - {area: weights, title: The weights, view: {kind: weights, range: [-2, 3]}, aspect: 2.2}

thumbnail: {area: matrix, stop: {steps: 1}}
