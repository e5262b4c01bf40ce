/** Curves that explain another, such as its bound or its parts, and are drawn thinly with it. */

import { runColor } from "../../drawing/colors";
import { type Label, labelOn } from "../../drawing/labels";
import { bestStroke, limitStroke } from "../../drawing/marks";
import { type Plot, place } from "../../drawing/plot";
import type { Sheet } from "../../drawing/sheet";
import { at } from "../../numbers";
import type { Run } from "../view";

/** Labels, by the name of the curve. The first is dashed and the second thin. */
export type Companions = Record<string, string>;

/** Draws the lines, and returns their labels. */
export function drawCompanions(
  sheet: Sheet,
  plot: Plot,
  runs: Run[],
  companions: Companions,
): Label[] {
  return runs.flatMap(({ snapshot, slot, label }) =>
    Object.entries(companions).flatMap(([name, text], k) => {
      const { x = [], y = [] } = snapshot.curves[name] ?? {};
      if (x.length < 2) return [];
      const floor = plot.axes.y.log ? plot.axes.y.range[0] / 100 : -Infinity;
      const line = x.map((when, i) => place(plot, when, Math.max(at(y, i), floor)));
      const color = runs.length > 1 ? runColor(sheet.palette, slot) : sheet.palette.ink;
      const stroke = k === 0 ? limitStroke(color) : { ...bestStroke(sheet.palette), color };
      sheet.clipped(plot, () => sheet.line(line, stroke));
      const wording = { text: runs.length > 1 ? `${label} ${text}` : text, color };
      const visible = line.filter(([, height]) => height <= plot.bottom);
      if (visible.length < 2) return [];
      return labelOn(sheet, visible, {
        ...wording,
        share: 0.6,
        side: k === 0 ? "above" : "below",
      });
    }),
  );
}
