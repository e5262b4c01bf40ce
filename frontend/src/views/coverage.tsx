import { Canvas } from "../drawing/canvas";
import { rgbOf, runColor, tints } from "../drawing/colors";
import { drawAgent } from "../drawing/marks";
import { drawAxes, place } from "../drawing/plot";
import { drawGrid } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { numbersIn, peak } from "../numbers";
import { chartOf, gridOf, onPlane } from "./parts/plane";
import type { ViewProps } from "./view";

/** Where on a plane anything has been learnt. A value that is still 0 is grey. */
export function Coverage({ run: { snapshot, slot } }: ViewProps) {
  const grid = gridOf(snapshot.values);
  const sizes = numbersIn(grid).map(Math.abs);
  const untouched = Math.round((100 * sizes.filter((size) => size === 0).length) / sizes.length);
  const text = `${untouched}% still untouched`;

  const draw = (sheet: Sheet) => {
    const { em, palette } = sheet;
    const plot = chartOf(sheet, snapshot);
    const largest = peak(sizes);
    const [grey, tint] = [rgbOf(palette.grid), tints(palette, runColor(palette, slot))];
    drawGrid(sheet, plot, snapshot.axes ?? [], grid, (value) =>
      value === 0 ? grey : tint(0.45 + 0.55 * Math.sqrt(Math.abs(value) / largest)),
    );
    drawAxes(sheet, plot, { grid: false });
    const lettering = { align: "left", color: palette.ink, bold: true } as const;
    sheet.text(`grey: ${text}`, [plot.left, plot.top - 0.8 * em], lettering);
    if (!snapshot.agent) return;
    const where = (state: number[]) => place(plot, ...onPlane(snapshot, state));
    sheet.line(snapshot.agent.trail.slice(-60).map(where), { color: palette.agent, width: 0.12 });
    drawAgent(sheet, where(snapshot.agent.state));
  };
  return <Canvas summary={`Of the state space, ${text}.`} draw={draw} />;
}
