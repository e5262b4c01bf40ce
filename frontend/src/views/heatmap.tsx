import { Canvas } from "../drawing/canvas";
import { valueColor } from "../drawing/colors";
import { drawAgent } from "../drawing/marks";
import { drawAxes, place } from "../drawing/plot";
import { drawGrid, drawKey } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { rounded } from "../format";
import { extent, type Range, shareOf } from "../numbers";
import { cursorHandle, gridOf, mapOf, pointOf } from "./parts/plane";
import type { ViewProps } from "./view";

interface Options {
  of: "estimate" | "truth";
  range: Range;
}

/** Values over a two-dimensional space, as colours. */
export function Heatmap({ run: { snapshot }, cursor, of, range }: ViewProps & Options) {
  const values = of === "estimate" ? snapshot.values : snapshot.reference?.values;
  if (!values) return null;
  const grid = gridOf(values);
  const span = extent(grid.flat()).map(rounded).join(" to ");

  const draw = (sheet: Sheet) => {
    const plot = mapOf(sheet, snapshot);
    drawGrid(sheet, plot, snapshot.axes ?? [], grid, (value) => valueColor(shareOf(range, value)));
    drawAxes(sheet, plot, { grid: false });
    drawKey(sheet, plot, range, valueColor);
    if (cursor) drawAgent(sheet, place(plot, ...pointOf(cursor.state)));
  };

  return (
    <Canvas
      summary={`Heatmap of the ${of === "estimate" ? "learned" : "true"} values, from ${span}.`}
      draw={draw}
      handle={cursorHandle(cursor, snapshot, mapOf)}
    />
  );
}
