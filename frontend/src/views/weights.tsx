import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { limitStroke } from "../drawing/marks";
import { boxOf, drawAxes, level, place, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { counted, rounded } from "../format";
import { extent, type Range } from "../numbers";
import type { Run, ViewProps } from "./view";

/** A bar for each weight, and its limit. `range` is that of the values, which tilings share out. */
export function Weights({ run, range }: ViewProps & { range: Range }) {
  const { weights } = run.snapshot;
  const span = extent(weights).map(rounded).join(" to ");
  return (
    <Canvas
      summary={`${run.label} has ${counted(weights.length, "weight")}, from ${span}.`}
      draw={(sheet) => draw(sheet, run, range)}
    />
  );
}

function draw(sheet: Sheet, { snapshot, slot }: Run, [low, high]: Range): void {
  const { weights, problem, reference } = snapshot;
  const tilings = problem.tilings?.length ?? 1;
  const share = (value: number) => Number((value / tilings).toPrecision(2));
  const plot = plotIn(
    boxOf(sheet, { bottom: 1.5 }),
    { range: [0.5, weights.length + 0.5], ticks: [1, weights.length] },
    { range: [share(low), share(high)], ticks: [share(low), 0, share(high)] },
  );
  const slotOf = (i: number, reach: number) => ({
    left: plot.x(i + 1 - reach),
    right: plot.x(i + 1 + reach),
  });

  drawAxes(sheet, plot);
  sheet.clipped(plot, () => {
    const paint = { color: runColor(sheet.palette, slot) };
    weights.forEach((weight, i) => {
      const [, top] = place(plot, i, weight);
      sheet.rectangle({ ...slotOf(i, 0.36), top, bottom: plot.y(0) }, paint);
    });
    const limits = reference?.limit_weights?.map((w, i) => level(slotOf(i, 0.48), plot.y(w)));
    sheet.lines(limits ?? [], limitStroke(sheet.palette.ink));
  });
}
