/** Settings that change while a run learns. */

import { positionOf, type Snapshot, unitOf } from "./snapshot";
import type { Edit, Spec, Tuning } from "./types";

const LIVE = ["alpha", "epsilon", "lambda", "beta", "ridge"];

/** These factor their matrix once, or judge each step by a loss that the ridge is part of. */
const FIXED_RIDGE = ["fitted_q", "bellman_residual"];

/** The settings that can change in mid-run, given a spec with its defaults filled in. */
export function liveSettings({ algorithm }: Spec): string[] {
  const isFixed = (name: string) => name === "ridge" && FIXED_RIDGE.includes(algorithm.kind);
  return LIVE.filter((name) => name in algorithm && !isFixed(name));
}

export function withTuning(spec: Spec, tuning: Tuning): Spec {
  return { ...spec, algorithm: { ...spec.algorithm, ...tuning } };
}

/** A fork also carries the edits that it has yet to come to. */
export function editsSoFar(snapshot: Snapshot): Edit[] {
  return (snapshot.edits ?? []).filter((edit) => edit[unitOf(snapshot)] <= positionOf(snapshot));
}

/** A spec with the settings that are in force at a snapshot. */
export function asEdited(spec: Spec, snapshot: Snapshot): Spec {
  return editsSoFar(snapshot).reduce((spec, edit) => withTuning(spec, edit.algorithm), spec);
}
