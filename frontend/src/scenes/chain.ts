import { seedKnob } from "./knobs";
import type { Scene } from "./scene";

const ITERATIONS = 20;
const VALUES = [-1.5, 5.5] as const;
const LUCKY_SEED = 3;

export const chain: Scene = {
  id: "chain",
  title: "LSPI on the 50-state chain",
  teaser: "One batch of random steps is enough to evaluate every policy.",
  text:
    "Each iteration evaluates the current policy on one batch of random steps, then turns greedy. " +
    "Q never matches the peaks of Q*, and need not: the better action only has to come out on top.",
  formulas: [
    String.raw`A=\textstyle\sum\mathbf x(s,a)\,[\,\mathbf x(s,a)-\gamma\,\mathbf x(s',\pi(s'))\,]^\top`,
    String.raw`\mathbf b=\textstyle\sum r\,\mathbf x(s,a)\qquad A\mathbf w=\mathbf b`,
  ],
  note: `At the defaults, seed ${LUCKY_SEED} is optimal after iteration 4. That is its luck: about half of all seeds take longer, end a little off, or cycle.`,
  runs: [
    {
      label: "LSPI",
      spec: {
        environment: { kind: "chain_walk" },
        approximator: { kind: "rbf", per_dimension: 10, constant: true },
        algorithm: { kind: "lspi" },
        stop: { iterations: ITERATIONS },
      },
    },
  ],
  knobs: [
    {
      kind: "slider",
      id: "samples",
      label: "Samples",
      initial: 10_000,
      stops: [500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000],
      integer: true,
      sets: [{ path: "algorithm.data.steps" }],
    },
    {
      kind: "slider",
      id: "sigma",
      label: "Gaussian width σ",
      initial: 4,
      stops: [1, 1.5, 2, 3, 4, 6, 8, 12],
      sets: [{ path: "approximator.sigma" }],
    },
    seedKnob(LUCKY_SEED),
  ],
  speed: {
    unit: "iterations",
    range: [0.2, 20],
    ramp: [
      { seconds: 0, pace: 0.7 },
      { seconds: 9, pace: 0.7 },
      { seconds: 12, pace: 2 },
    ],
  },
  step: { iterations: 1 },
  layout: {
    columns: "1.75fr 1fr",
    rows: "1.9fr 0.35fr 0.85fr",
    areas: ["q history", "q errors", "policy errors"],
  },
  panels: [
    {
      area: "q",
      title: "Action values, with the optimal ones behind",
      view: { kind: "action-values", range: VALUES },
      aspect: 1.15,
    },
    { area: "policy", title: "Greedy policy", view: { kind: "policy-strip" }, aspect: 3.2 },
    {
      area: "history",
      title: "Iteration by iteration",
      view: { kind: "iterations", range: VALUES },
    },
    {
      area: "errors",
      title: "States with a wrong action",
      view: {
        kind: "curves",
        curve: "policy_errors",
        x: { label: "iteration", range: [0, ITERATIONS] },
        y: { label: "states", range: [0, 30], ticks: [0, 15, 30] },
      },
      aspect: 2,
    },
  ],
  thumbnail: { area: "q", stop: { iterations: 4 } },
};
