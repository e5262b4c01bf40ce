import type { Picture } from "../client/playback";
import { positionOf } from "../client/snapshot";
import type { Phase } from "./use-opening";

/** Exact answers would give a question away, so a class sees none until the experiment begins. */
export function isVeiled(phase: Phase, pictures: Picture[]): boolean {
  const isPredicting = phase === "open" || phase === "tallied";
  return isPredicting && pictures.every(({ snapshot }) => positionOf(snapshot) === 0);
}
