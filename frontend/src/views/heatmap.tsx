import { Canvas } from "../drawing/canvas";
import { valueColor } from "../drawing/colors";
import { drawAgent } from "../drawing/marks";
import { drawAxes, place } from "../drawing/plot";
import { drawGrid, drawKey } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { spanInWords } from "../format";
import { numbersIn, type Range, shareOf } from "../numbers";
import { chartOf, cursorHandle, gridOf, mapOf, pointOf } from "./parts/plane";
import type { ViewProps } from "./view";

interface Options {
  of: "estimate" | "truth";
  range: Range;
  /** Names the axes and fills the picture, where a small map would be square. */
  large?: boolean;
}

/** Values over a two-dimensional space, as colours. */
export function Heatmap({ run: { snapshot }, cursor, of, range, large }: ViewProps & Options) {
  const values = of === "estimate" ? snapshot.values : snapshot.reference?.values;
  if (!values) return null;
  const grid = gridOf(values);
  const span = spanInWords(numbersIn(grid));
  const plotOf = large ? chartOf : mapOf;

  const draw = (sheet: Sheet) => {
    const plot = plotOf(sheet, snapshot);
    drawGrid(sheet, plot, snapshot.axes ?? [], grid, (value) => valueColor(shareOf(range, value)));
    drawAxes(sheet, plot, { grid: false });
    const keyY = large ? plot.top - 0.85 * sheet.em : plot.bottom + 2.1 * sheet.em;
    drawKey(sheet, plot, keyY, range, valueColor);
    if (cursor) drawAgent(sheet, place(plot, ...pointOf(cursor.state)));
  };

  return (
    <Canvas
      summary={`Heatmap of the ${of === "estimate" ? "learned" : "true"} values, from ${span}.`}
      draw={draw}
      handle={cursorHandle(cursor, snapshot, plotOf)}
    />
  );
}
