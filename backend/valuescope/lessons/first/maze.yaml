title: Features for a maze game
teaser: The player can learn only what its features let it see.
text: >-
  The player never sees the board, only a few numbers about each move. Choose what they say, let
  it learn in one maze, and see how the same weights fare in the others.
formulas:
  - '\hat q(s,a,\mathbf w)=\mathbf w_a^\top\mathbf x(s)'
note: "Food: does a move near any? Ghost: does it end beside one? A bar is 100 greedy games. The market has two ghosts."
question:
  text: Which features will win here, and also in a maze that the player has never seen?
  choices: [Its row and column, The way to food, "The way to food, and ghosts nearby"]
  correct: 3
  answer: Food alone runs into the ghost, and a position says nothing of either. The two relative features carry over.

runs:
  - label: Q-learning
    spec:
      environment: {kind: maze}
      approximator: {kind: polynomial, degree: 1, interactions: false}
      algorithm: {kind: q_learning}
      stop: {episodes: 1000}

knobs:
  - kind: choice
    id: features
    label: Features
    initial: food and ghost
    options: [position, food, food and ghost]
    cases:
      position: [{path: environment.features, value: [position]}]
      food: [{path: environment.features, value: [food]}]
      food and ghost: [{path: environment.features, value: [food, ghost]}]
  - {kind: choice, id: maze, label: Maze, initial: courtyard, options: [courtyard, ladder, market],
     sets: [{path: environment.layout}]}
  - {kind: integer, id: seed, label: Seed, initial: 1, sets: [{path: seed}]}

speed:
  unit: steps
  range: [1, 100000]
  # It ends slowly again, to show how the player now plays.
  ramp: [{seconds: 0, pace: 8}, {seconds: 3, pace: 12}, {seconds: 7, pace: 4000},
         {seconds: 9, pace: 4000}, {seconds: 11, pace: 7}]
step: {steps: 1}

layout: {columns: 1.3fr 1fr, rows: 1.25fr 1fr, areas: [maze score, maze games]}
panels:
  - {area: maze, title: The game, view: {kind: maze}, aspect: 1.25}
  - area: score
    title: Score per game
    view:
      kind: curves
      curve: episode_return
      smooth: true
      x: {label: game, range: [1, 1000], log: true}
      y: {label: score, range: [-20, 60]}
  - {area: games, title: The same weights in every maze, view: {kind: games}, aspect: 2}
thumbnail: {area: maze, stop: {steps: 9}}
