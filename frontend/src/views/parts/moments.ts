import { positionOf } from "../../client/snapshot";
import type { Run } from "../view";

const EVERY_ONE_UP_TO = 20;
const PER_TENFOLD = 15;

/**
 * When to ask again for an answer that grows with a run: at each of the first few counts, then ever
 * more seldom, and whenever the run stands still.
 */
export function sparingly({ snapshot }: Run, count = positionOf(snapshot)): number {
  if (snapshot.status !== "running" || count <= EVERY_ONE_UP_TO) return count;
  return Math.floor(10 ** (Math.floor(PER_TENFOLD * Math.log10(count)) / PER_TENFOLD));
}
