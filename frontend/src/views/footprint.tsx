import { Canvas } from "../drawing/canvas";
import { runColor, tints } from "../drawing/colors";
import { drawAgent } from "../drawing/marks";
import { drawAxes, place } from "../drawing/plot";
import { drawGrid, drawKey } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { numbersIn } from "../numbers";
import { cursorHandle, gridOf, mapOf, pointOf } from "./parts/plane";
import type { ViewProps } from "./view";

/** How much of an update at the cursor reaches each state. */
export function Footprint({ run: { snapshot, probe, slot }, cursor }: ViewProps) {
  if (!probe || !cursor) return null;
  const footprint = gridOf(probe.footprint);
  const cells = numbersIn(footprint);
  const reached = Math.round((100 * cells.filter((share) => share > 0).length) / cells.length);

  const draw = (sheet: Sheet) => {
    const { palette } = sheet;
    const plot = mapOf(sheet, snapshot);
    const colorOf = tints(palette, runColor(palette, slot));
    drawGrid(sheet, plot, snapshot.axes ?? [], footprint, colorOf);
    sheet.outline(plot, { color: palette.muted });
    drawAxes(sheet, plot, { grid: false });
    drawKey(sheet, plot, plot.bottom + 2.1 * sheet.em, [0, 1], colorOf);
    drawAgent(sheet, place(plot, ...pointOf(cursor.state)));
  };

  return (
    <Canvas
      summary={`One update at the state changes the value of ${reached}% of the space.`}
      draw={draw}
      handle={cursorHandle(cursor, snapshot, mapOf)}
    />
  );
}
