import { isIterative, positionOf, type Snapshot } from "../client/snapshot";
import { exact } from "../format";

/** "step 1,200", or "iteration 3". */
export function momentInWords(snapshot: Snapshot, position = positionOf(snapshot)): string {
  return `${isIterative(snapshot) ? "iteration" : "step"} ${exact(position)}`;
}
