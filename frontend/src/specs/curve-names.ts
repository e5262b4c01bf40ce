/** How each of the server's curves is named and drawn. */

import type { Companions } from "../views/parts/companions";
import { inWords, kindName } from "./names";

interface Wording {
  /** In the menu of pictures. */
  name: string;
  title: string;
  /** On the axis. */
  label: string;
  log?: boolean;
  smooth?: boolean;
  companions?: Companions;
}

/** The most telling first. */
const CURVES: Record<string, Wording> = {
  value_error: { name: "√VE", title: "Value error, weighted by μ", label: "√VE" },
  sup_error: {
    name: "Sup error",
    title: "Largest error in Q",
    label: "max |Q − Q*|",
    log: true,
    companions: { bound: "bound", contraction: "γᵏ term" },
  },
  policy_errors: { name: "Mistakes", title: "States with a wrong action", label: "states" },
  rms_error: { name: "RMS error", title: "Error over all states alike", label: "RMS error" },
  greedy_return: { name: "Return", title: "The greedy policy’s return", label: "return" },
  greedy_steps: { name: "Steps", title: "The greedy policy’s steps", label: "steps" },
  episode_return: {
    name: "Return",
    title: "Return per episode, smoothed",
    label: "return",
    smooth: true,
  },
  episode_steps: {
    name: "Steps",
    title: "Episode length, smoothed",
    label: "steps",
    log: true,
    smooth: true,
  },
  fit_error: {
    name: "Fit error",
    title: "Distance of the fit from its targets",
    label: "RMS error",
  },
  loss: {
    name: "Bellman error",
    title: "Squared Bellman error",
    label: "mean δ²",
    companions: { variance: "variance", bias_squared: "bias²" },
  },
  condition: { name: "Condition", title: "Condition number", label: "condition", log: true },
};

const STEPS = ["episode_steps", "greedy_steps"];

/** The curves that say most about one kind of environment or algorithm. */
const FAVOURITES: Record<string, string[]> = {
  mountain_car: STEPS,
  cart_pole: STEPS,
  pendulum: STEPS,
  target: ["value_error", "rms_error"],
  lspi: ["policy_errors"],
  lsmc_pi: ["policy_errors"],
  bellman_residual: ["loss"],
};

/** A curve that is not known here is drawn under its own name. */
export function wordingOf(curve: string): Wording {
  return CURVES[curve] ?? { name: kindName(curve), title: kindName(curve), label: inWords(curve) };
}

export function isCompanion(curve: string): boolean {
  return Object.values(CURVES).some(({ companions = {} }) => curve in companions);
}

/** The known curves, the most telling first for runs of these kinds. */
export function inOrder(kinds: string[]): string[] {
  return [...kinds.flatMap((kind) => FAVOURITES[kind] ?? []), ...Object.keys(CURVES)];
}
