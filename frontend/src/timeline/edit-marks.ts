/** The knobs that were turned in mid-run, as marks on its curves. */

import { editsSoFar } from "../client/edits";
import type { Snapshot } from "../client/snapshot";
import { runColor } from "../drawing/colors";
import type { Label } from "../drawing/labels";
import { type Plot, upright } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { clamp } from "../numbers";
import { settingInWords } from "../specs/names";
import type { Run } from "../views/view";

/** Only the latest edits are named. */
const MOST_NAMED = 3;

/** Where along the curves each edit came, and what it set. */
function marksOf(snapshot: Snapshot): { x: number; text: string }[] {
  return editsSoFar(snapshot).map((edit) => ({
    x: edit[snapshot.problem.curve_unit],
    text: Object.entries(edit.algorithm)
      .map(([name, value]) => settingInWords(name, value ?? "default"))
      .join(", "),
  }));
}

/** Marks a run's edits and returns their labels. Of those close together, the last stands for all. */
export function drawEdits(sheet: Sheet, plot: Plot, { snapshot, slot }: Run): Label[] {
  const { em, palette } = sheet;
  const color = runColor(palette, slot);
  const marks = marksOf(snapshot).map(({ x, text }) => ({
    x: plot.x(clamp(x, plot.axes.x.range)),
    text,
  }));
  const apart = marks.filter(({ x }, i) => (marks[i + 1]?.x ?? Infinity) - x > 0.8 * em);
  for (const { x } of apart) {
    sheet.line(upright(plot, x), { color, width: 0.08, opacity: 0.6 });
    sheet.polygon(
      [
        [x - 0.3 * em, plot.bottom],
        [x, plot.bottom - 0.5 * em],
        [x + 0.3 * em, plot.bottom],
      ],
      { color },
    );
  }
  return apart.slice(-MOST_NAMED).map(({ x, text }) => ({
    text,
    color,
    at: [x + sheet.measure(text) / 2 + 0.5 * em, plot.top],
  }));
}

export function editsInWords(snapshot: Snapshot): string[] {
  return marksOf(snapshot)
    .slice(-MOST_NAMED)
    .map(({ x, text }) => `${text} from ${x}`);
}
