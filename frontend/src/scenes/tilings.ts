import { seedKnob, tilingsKnob } from "./knobs";
import type { Scene } from "./scene";

const SAMPLES = 100_000;
const VALUES = [-1, 1] as const;
const SMALL = { half: true, aspect: 0.85 };

export const tilings: Scene = {
  id: "tilings",
  title: "Tile coding",
  teaser: "A few coarse grids, each shifted a little, add up to a fine one.",
  text:
    "A state switches on one tile in each tiling, and its value is the sum of their weights. " +
    "An update reaches other states in proportion to the tiles they share with it.",
  formulas: [
    String.raw`\hat v(s,\mathbf w)=\mathbf w^\top\mathbf x(s)=\textstyle\sum_i w_i\,x_i(s)`,
  ],
  note: "A shifted tiling needs one more row and column to cover the space, so its edge tiles hang over the border. Here α = 0.15 / tilings.",
  runs: [
    {
      label: "estimate",
      spec: {
        environment: { kind: "target", function: "waves", dimensions: 2, noise: 0.1 },
        approximator: { kind: "tiles" },
        algorithm: { kind: "gradient_mc" },
        stop: { episodes: SAMPLES },
      },
    },
  ],
  knobs: [
    tilingsKnob(4, [1, 2, 3, 4, 6, 8, 12, 16], { path: "algorithm.alpha", divides: 0.15 }),
    {
      kind: "slider",
      id: "tiles",
      label: "Tiles a side",
      initial: 4,
      stops: [2, 3, 4, 5, 6, 8, 10],
      integer: true,
      sets: [{ path: "approximator.tiles" }],
    },
    {
      kind: "choice",
      id: "offsets",
      label: "Offsets",
      initial: "asymmetric",
      options: ["uniform", "asymmetric", "random"],
      sets: [{ path: "approximator.offsets" }],
    },
    seedKnob(1),
  ],
  cursor: [0.66, 0.47],
  speed: {
    unit: "samples",
    range: [1, 100_000],
    ramp: [
      { seconds: 0, pace: 6 },
      { seconds: 3, pace: 30 },
      { seconds: 16, pace: 5000 },
    ],
  },
  step: { episodes: 1 },
  layout: {
    columns: "1.8fr 1fr 1fr 1fr",
    rows: "1.3fr 1fr",
    areas: ["tilings footprint learned target", "tilings features features error"],
  },
  squarishLayout: {
    columns: "1.9fr 1fr 1fr",
    rows: "1fr 0.38fr 0.62fr",
    areas: ["tilings learned target", "tilings footprint error", "features footprint error"],
  },
  panels: [
    { area: "tilings", title: "The tilings: drag the state", view: { kind: "tilings" }, aspect: 1 },
    {
      area: "features",
      title: "Its binary feature vector",
      view: { kind: "features" },
      aspect: 1.8,
    },
    {
      area: "learned",
      title: "Learned so far",
      view: { kind: "heatmap", of: "estimate", range: VALUES },
      ...SMALL,
    },
    {
      area: "target",
      title: "Target",
      view: { kind: "heatmap", of: "truth", range: VALUES },
      ...SMALL,
    },
    { area: "footprint", title: "One update’s footprint", view: { kind: "footprint" }, ...SMALL },
    {
      area: "error",
      title: "Error",
      view: {
        kind: "curves",
        curve: "rms_error",
        x: { label: "samples", range: [1, SAMPLES], log: true },
        y: { label: "RMS error", range: [0, 0.6] },
      },
      ...SMALL,
    },
  ],
  thumbnail: { area: "tilings", stop: { episodes: 2000 } },
};
