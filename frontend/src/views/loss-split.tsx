import { Canvas } from "../drawing/canvas";
import { drawLineKey } from "../drawing/labels";
import { boxOf, drawAxes, plotIn, ticksOf } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { fixed } from "../format";
import { clamp, type Range } from "../numbers";
import { biasColor, varianceColor } from "./parts/errors";
import type { Run, ViewProps } from "./view";

function partsOf({ snapshot: { metrics } }: Run) {
  const { bias_squared: bias, variance } = metrics;
  return bias === undefined || variance === undefined ? undefined : { bias, variance };
}

function describe(run: Run): string {
  const parts = partsOf(run);
  if (!parts) return `${run.label}: no fit yet`;
  const [bias, variance] = [fixed(parts.bias, 3), fixed(parts.variance, 3)];
  return `${run.label}: ${bias} + ${variance} = ${fixed(Number(bias) + Number(variance), 3)}`;
}

/** Each run's mean squared Bellman error, as a bar of its squared bias and its variance. */
export function LossSplit({ runs, range }: ViewProps & { range: Range }) {
  return (
    <Canvas
      summary={`Squared bias plus variance. ${runs.map(describe).join(". ")}.`}
      draw={(sheet) => draw(sheet, runs, range)}
    />
  );
}

function draw(sheet: Sheet, runs: Run[], range: Range): void {
  const { em, palette } = sheet;
  const plot = plotIn(
    boxOf(sheet, { left: 0.5, top: 1.5 }),
    { label: "mean of δ²", range, ticks: ticksOf({ range }, 3) },
    { range: [runs.length, 0], ticks: [] },
  );
  const [bias, variance] = [{ color: biasColor(palette) }, { color: varianceColor(palette) }];
  const x = (loss: number) => plot.x(clamp(loss, range));

  drawAxes(sheet, plot);
  runs.forEach((run, k) => {
    const top = plot.y(k + 0.1) + 1.3 * em;
    const bar = { top, bottom: Math.min(plot.y(k + 0.9), top + 5 * em) };
    sheet.text(describe(run), [plot.left, top - 0.7 * em], { align: "left", color: palette.ink });
    const parts = partsOf(run);
    if (!parts) return;
    const [middle, right] = [x(parts.bias), x(parts.bias + parts.variance)];
    sheet.rectangle({ ...bar, left: plot.left, right: middle }, bias);
    sheet.rectangle({ ...bar, left: Math.min(middle + 2, right), right }, variance);
  });
  drawLineKey(
    sheet,
    [plot.right, 0.8 * em],
    [
      { text: "bias²", stroke: { ...bias, width: 0.6 } },
      { text: "variance", stroke: { ...variance, width: 0.6 } },
    ],
  );
}
