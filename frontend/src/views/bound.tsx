import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import type { Sheet } from "../drawing/sheet";
import { rounded } from "../format";
import { Placeholder } from "./parts/placeholder";
import { describeRows, drawRows } from "./parts/rows";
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
  const rows = [
    row("The best fit", best),
    row("TD’s limit", limit),
    row("The bound", bound),
    row("This run, now", snapshot.metrics.value_error ?? 0),
  ];
  const draw = (sheet: Sheet) => {
    const { muted, ink, truth } = sheet.palette;
    const colors = [muted, ink, truth];
    const own = runColor(sheet.palette, slot);
    drawRows(
      sheet,
      rows.map((one, i) => ({ ...one, color: colors[i] ?? own })),
    );
  };
  return <Canvas summary={describeRows(rows)} draw={draw} />;
}
