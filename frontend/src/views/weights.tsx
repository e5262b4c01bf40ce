import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { limitStroke } from "../drawing/marks";
import { type Axis, boxOf, drawAxes, type Plot, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { counted, spanInWords } from "../format";
import type { Range } from "../numbers";
import { drawBars, drawLevels, type Lane } from "./parts/columns";
import { slotAxis } from "./parts/line";
import type { Run, ViewProps } from "./view";

const LANE: Lane = [-0.36, 0.36];

interface Options {
  range: Range;
  /** Makes a small picture whose `range` is that of the values, which the tilings share out. */
  perTiling?: boolean;
  /** Marks where each weight is heading, unless false. */
  limit?: boolean;
}

/** A bar for each weight, and its limit. */
export function Weights({ run, range, perTiling, limit = true }: ViewProps & Options) {
  const { weights } = run.snapshot;
  const span = spanInWords(weights);
  const plotOf = perTiling ? smallPlot : largePlot;
  return (
    <Canvas
      summary={`${run.label} has ${counted(weights.length, "weight")}, from ${span}.`}
      draw={(sheet) => draw(sheet, plotOf(sheet, run, range), run, limit)}
    />
  );
}

function largePlot(sheet: Sheet, { snapshot }: Run, range: Range): Plot {
  const x = slotAxis(snapshot.weights.length, "index");
  return plotIn(boxOf(sheet), x, { label: "weight", range });
}

function smallPlot(sheet: Sheet, { snapshot }: Run, [low, high]: Range): Plot {
  const { weights, problem } = snapshot;
  const share = (value: number) => Number((value / (problem.tilings?.length ?? 1)).toPrecision(2));
  const x: Axis = { range: [0.5, weights.length + 0.5], ticks: [1, weights.length] };
  const y: Axis = { range: [share(low), share(high)], ticks: [share(low), 0, share(high)] };
  return plotIn(boxOf(sheet, { bottom: 1.5 }), x, y);
}

function draw(sheet: Sheet, plot: Plot, { snapshot, slot }: Run, limit: boolean): void {
  const { palette } = sheet;
  const limits = (limit && snapshot.reference?.limit_weights) || [];
  drawAxes(sheet, plot);
  sheet.clipped(plot, () => {
    drawBars(sheet, plot, snapshot.weights, LANE, { color: runColor(palette, slot) });
    drawLevels(sheet, plot, limits, LANE, limitStroke(palette.ink));
  });
}
