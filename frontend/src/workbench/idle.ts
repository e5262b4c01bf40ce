import { type Draft, datasetOf } from "./draft";

const FITTED = ["fitted_q", "bellman_residual"];
const DESCENDED = ["network", "spiral"];

/** The settings that a run's algorithm takes, but has no use for on this approximator and data. */
export function idleSettings(run: Draft): string[] {
  const { algorithm, approximator } = run;
  if (!FITTED.includes(algorithm.kind)) return [];
  return [
    ...(DESCENDED.includes(approximator.kind) ? [] : ["alpha", "updates"]),
    ...(algorithm.regather ? [] : ["epsilon"]),
    ...(datasetOf(run) === undefined ? [] : ["regather", "behavior"]),
  ];
}
