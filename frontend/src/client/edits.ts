/** Settings that change while a run learns. */

import { positionOf, type Snapshot, unitOf } from "./snapshot";
import type { Edit, Spec, Tuning } from "./types";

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
