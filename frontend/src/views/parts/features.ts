import { at } from "../../numbers";
import type { Run } from "../view";

/** The value at the cursor, from the weights on show. The probe's own may be a frame older. */
export function sumOfActive({ snapshot, probe }: Pick<Run, "snapshot" | "probe">): number {
  return (probe?.index ?? []).reduce((sum, feature) => sum + at(snapshot.weights, feature), 0);
}
