title: "Lecture 1: linear function approximation"
summary: From features and gradient descent, through Monte Carlo and TD, to least squares.
scenes: [tilings, walk, car, chain]
