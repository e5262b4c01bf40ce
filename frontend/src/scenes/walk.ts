import type { Spec } from "../client/types";
import { seedKnob, tilingsKnob } from "./knobs";
import type { Scene } from "./scene";

const EPISODES = 100_000;
const VALUES = [-1, 1] as const;

const shared = {
  environment: { kind: "random_walk" },
  approximator: { kind: "tiles" },
  stop: { episodes: EPISODES },
} satisfies Partial<Spec>;

export const walk: Scene = {
  id: "walk",
  title: "The 1000-state random walk",
  teaser: "The same episodes lead Monte Carlo and TD to different answers.",
  text:
    "Both methods learn from the same episodes. Monte Carlo heads for the best fit that the " +
    "features allow; TD(0) leans on its own guesses, and settles on a flatter one.",
  formulas: [
    String.raw`\mathbf w\gets\mathbf w+\alpha\,[\,U_t-\hat v(S_t,\mathbf w)\,]\,\mathbf x(S_t)`,
    String.raw`\text{MC: }U_t=G_t\qquad\text{TD: }U_t=R_{t+1}+\gamma\,\hat v(S_{t+1},\mathbf w)`,
  ],
  note: "One tiling is state aggregation. The dashed limits are solved from the model; a constant α hovers around them.",
  runs: [
    { label: "MC", spec: { ...shared, algorithm: { kind: "gradient_mc" } } },
    { label: "TD", spec: { ...shared, algorithm: { kind: "td" } } },
  ],
  knobs: [
    {
      kind: "slider",
      id: "groups",
      label: "Groups",
      initial: 10,
      stops: [2, 4, 5, 10, 20, 50],
      integer: true,
      sets: [{ path: "approximator.tiles" }],
    },
    tilingsKnob(1, [1, 2, 4, 5, 10, 20, 50]),
    {
      kind: "slider",
      id: "alpha",
      label: "α (TD: 10α)",
      initial: 2e-5,
      stops: [5e-6, 1e-5, 2e-5, 5e-5, 1e-4, 2e-4, 1e-3, 0.01, 0.1, 0.5],
      per: "tilings",
      sets: [
        { path: "algorithm.alpha", run: 0 },
        { path: "algorithm.alpha", run: 1, times: 10 },
      ],
    },
    seedKnob(1),
  ],
  speed: {
    unit: "steps",
    range: [1, 10_000_000],
    ramp: [
      { seconds: 0, pace: 20 },
      { seconds: 1.5, pace: 60 },
      { seconds: 4, pace: 40_000 },
      { seconds: 13, pace: 1_200_000 },
    ],
  },
  step: { episodes: 1 },
  layout: {
    columns: "1fr 1fr 1.05fr",
    rows: "2.3fr 1fr",
    areas: ["mc td error", "mc-weights td-weights error"],
  },
  panels: [
    {
      area: "mc",
      title: "Gradient Monte Carlo (MC)",
      runs: [0],
      view: { kind: "values", range: VALUES },
      aspect: 1.1,
    },
    {
      area: "td",
      title: "Semi-gradient TD(0)",
      runs: [1],
      view: { kind: "values", range: VALUES },
      aspect: 1.1,
    },
    {
      area: "error",
      title: "Value error, weighted by μ",
      view: {
        kind: "curves",
        curve: "value_error",
        x: { label: "episodes", range: [1, EPISODES], log: true },
        y: { label: "√VE", range: [0, 0.45], ticks: [0, 0.1, 0.2, 0.3, 0.4] },
      },
      aspect: 1.1,
    },
    {
      area: "mc-weights",
      title: "MC’s weights",
      runs: [0],
      view: { kind: "weights", range: VALUES, perTiling: true },
      aspect: 2.4,
    },
    {
      area: "td-weights",
      title: "TD’s weights",
      runs: [1],
      view: { kind: "weights", range: VALUES, perTiling: true },
      aspect: 2.4,
    },
  ],
  thumbnail: { area: "td", stop: { episodes: 30_000 } },
};
