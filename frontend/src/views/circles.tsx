import type { components } from "../client/schema";
import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawAgent } from "../drawing/marks";
import { boxOf, type Plot, place, plotIn, squared } from "../drawing/plot";
import type { Sheet, Size } from "../drawing/sheet";
import type { Point } from "../numbers";
import { useInsight } from "./parts/insight";
import { axisOf, cursorHandle, describeState, pointOf } from "./parts/plane";
import type { ViewProps } from "./view";

function plotOf(size: Size, snapshot: Snapshot): Plot {
  const box = squared(boxOf(size, { left: 0.3, top: 0.4, right: 0.3, bottom: 1.6 }));
  return plotIn(box, axisOf(snapshot, 0), axisOf(snapshot, 1));
}

/** The receptive fields of a coarse coding, with those that hold the cursor lit. */
export function Circles({ run, cursor }: ViewProps) {
  const { snapshot, probe, slot } = run;
  const fields = useInsight<components["schemas"]["Fields"]>(run, "fields", 0);
  const text = `${probe?.index.length ?? 0} of ${snapshot.weights.length} features are on`;

  const draw = (sheet: Sheet) => {
    const { em, palette } = sheet;
    const plot = plotOf(sheet, snapshot);
    const color = runColor(palette, slot);
    const [rx, ry] = pointOf(fields?.radii ?? [0, 0]);
    const radii: Point = [plot.x(rx) - plot.x(0), plot.y(0) - plot.y(ry)];
    const centres = (fields?.centres ?? []).map((centre) => place(plot, ...pointOf(centre)));
    const lit = centres.filter((_, i) => probe?.index.includes(i));
    sheet.clipped(plot, () => {
      sheet.rims(centres, radii, { color: palette.truth, width: 0.06, opacity: 0.7 });
      for (const centre of lit)
        sheet.ellipse(centre, radii, { color, opacity: 0.7 / Math.max(lit.length, 4) });
      sheet.rims(lit, radii, { color, width: lit.length > 12 ? 0.07 : 0.12 });
    });
    sheet.outline(plot, { color: palette.ink, width: 0.12 });
    if (cursor) drawAgent(sheet, place(plot, ...pointOf(cursor.state)));
    sheet.text(text, [sheet.width / 2, plot.bottom + 0.9 * em], { color: palette.ink, bold: true });
  };
  return (
    <Canvas
      summary={`At the state ${describeState(cursor?.state ?? [])}, ${text}.`}
      draw={draw}
      handle={cursorHandle(cursor, snapshot, plotOf)}
    />
  );
}
