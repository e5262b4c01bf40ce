import { rounded } from "../format";
import { Placeholder } from "./parts/placeholder";
import { type Row, Rows } from "./parts/rows";
import type { ViewProps } from "./view";

/** The least error that the features allow, TD's, and the most that TD's can be. */
export function Bound({ run: { snapshot, slot } }: ViewProps) {
  const { best_error: best, limit_error: limit, bound_error: bound } = snapshot.reference ?? {};
  if (best == null || limit == null || !bound) return <Placeholder text="no bound applies" />;
  const row = (name: string, error: number) => ({
    name,
    reading: rounded(error),
    share: error / bound,
  });
  const rows: Row[] = [
    { ...row("The best fit", best), color: "muted" },
    { ...row("TD’s limit", limit), color: "ink" },
    { ...row("The bound", bound), color: "truth" },
    row("This run, now", snapshot.metrics.value_error ?? 0),
  ];
  return <Rows rows={rows} slot={slot} />;
}
