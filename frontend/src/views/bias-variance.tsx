import { Canvas } from "../drawing/canvas";
import { drawLabels, type Label } from "../drawing/labels";
import { ghostStroke } from "../drawing/marks";
import { type Axis, boxOf, drawAxes, place, plotIn, upright } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { rounded } from "../format";
import { at, clamp, type Point } from "../numbers";
import { firstFits, type Repeats, useAnswers, withApproximator } from "./parts/answers";
import { biasColor, varianceColor } from "./parts/errors";
import type { ViewProps } from "./view";

interface Options {
  datasets: number;
  /** A setting of the approximator, and the values to try. */
  setting: string;
  stops: number[];
  x: Axis;
  y: Axis;
}

const biasOf = (fits: Repeats) => fits.bias_squared ?? 0;
const varianceOf = (fits: Repeats) => fits.variance;
const totalOf = (fits: Repeats) => biasOf(fits) + varianceOf(fits);

/** The error of a fit over many datasets and its two parts, as the approximator grows. */
export function BiasVariance({ run, ...options }: ViewProps & Options) {
  const { datasets, setting, stops, x } = options;
  const { answers, previous } = useAnswers<Repeats>(
    "runs/repeat",
    stops.map((stop) => firstFits(withApproximator(run.written, { [setting]: stop }), datasets)),
  );
  const chosen = Number((run.spec.approximator as Record<string, unknown>)[setting]);
  const best = bestOf(answers, stops);
  const summary =
    best === undefined
      ? `Fitting ${datasets} datasets at each ${x.label}.`
      : `The error is least, ${rounded(totalOf(at(answers, best)))}, at ${x.label} ${stops[best]}.`;
  return (
    <Canvas summary={summary} draw={(sheet) => draw(sheet, options, answers, previous, chosen)} />
  );
}

/** The index of the lowest error, once all are in. */
function bestOf(answers: Repeats[], stops: number[]): number | undefined {
  const totals = answers.map(totalOf);
  return answers.length === stops.length ? totals.indexOf(Math.min(...totals)) : undefined;
}

function draw(
  sheet: Sheet,
  { stops, x, y }: Options,
  answers: Repeats[],
  previous: Repeats[],
  chosen: number,
): void {
  const { em, palette } = sheet;
  const plot = plotIn(boxOf(sheet, { left: 3.9, top: 1.8 }), x, y);
  const lineOf = (all: Repeats[], part: (fits: Repeats) => number) =>
    all.map((fits, i) => place(plot, at(stops, i), Math.max(part(fits), y.range[0] / 100)));
  const curves = [
    { text: "bias²", part: biasOf, stroke: { color: biasColor(palette), dashed: true } },
    { text: "variance", part: varianceOf, stroke: { color: varianceColor(palette) } },
    { text: "their sum", part: totalOf, stroke: { color: palette.ink, width: 0.24 } },
  ];
  const labels: Label[] = [];

  drawAxes(sheet, plot);
  sheet.line(upright(plot, plot.x(chosen)), { color: palette.muted });
  const over = clamp(plot.x(chosen), [plot.left, sheet.width - 2 * em]);
  sheet.text("shown", [over, plot.top - 0.7 * em]);
  sheet.clipped(plot, () => {
    sheet.line(lineOf(previous, totalOf), ghostStroke(palette.ink));
    for (const { part, stroke } of curves) {
      sheet.line(lineOf(answers, part), { width: 0.16, ...stroke });
    }
  });
  for (const { text, part, stroke } of answers.length > 0 ? curves : []) {
    // Each part is named under its lowest point, where the other is far away.
    const line = lineOf(answers, part);
    const lowest = line.reduce((low, point) => (point[1] > low[1] ? point : low));
    const [across, down] = part === totalOf ? at(line, 0) : lowest;
    const side = part === totalOf ? -1 : 1;
    labels.push({ text, color: stroke.color, at: [across, down + side * 0.9 * em] });
  }
  const best = bestOf(answers, stops);
  if (best !== undefined) {
    const point: Point = at(lineOf(answers, totalOf), best);
    sheet.dot(point, 0.36, { color: palette.ink });
    const text = `best: ${stops[best]}`;
    labels.push({ text, color: palette.ink, at: [point[0], point[1] - 1.3 * em] });
  }
  drawLabels(sheet, plot, labels);
}
