import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawLineKey } from "../drawing/labels";
import { estimateStroke, truthStroke } from "../drawing/marks";
import { boxOf, drawAxes, place, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { rounded } from "../format";
import { at, type Range } from "../numbers";
import { firstFits, type Repeats, useAnswers } from "./parts/answers";
import { biasColor, varianceColor } from "./parts/errors";
import { overStates, rowOf, stateAxis } from "./parts/line";
import type { Run, ViewProps } from "./view";

interface Options {
  datasets: number;
  range: Range;
}

/** A fit to each of many datasets and their mean, behind the run's latest data and its fit. */
export function Fits({ run, datasets, range }: ViewProps & Options) {
  const { answers } = useAnswers<Repeats>("runs/repeat", [firstFits(run.written, datasets)]);
  const [fits] = answers;
  const summary = fits
    ? `${datasets} fits, with squared bias ${rounded(fits.bias_squared ?? 0)} and variance ${rounded(fits.variance)}.`
    : `Fitting ${datasets} datasets.`;
  return <Canvas summary={summary} draw={(sheet) => draw(sheet, run, fits, { datasets, range })} />;
}

function draw(sheet: Sheet, run: Run, fits: Repeats | undefined, options: Options): void {
  const { em, palette } = sheet;
  const { snapshot } = run;
  const { reference, samples } = snapshot;
  const y = { label: "value", range: options.range };
  const plot = plotIn(boxOf(sheet, { top: 1.8 }), stateAxis(snapshot), y);
  const lineOf = (values: Repeats["mean"]) => overStates(plot, snapshot, rowOf(values));
  const sketchOf = (values: Repeats["mean"]) =>
    overStates(plot, { ...snapshot, axes: fits?.axes ?? null }, rowOf(values));
  const color = runColor(palette, run.slot);
  const each = { color: varianceColor(palette), width: 0.08, opacity: 0.4 };
  const mean = { color: biasColor(palette), width: 0.2, dashed: true };

  drawAxes(sheet, plot);
  sheet.clipped(plot, () => {
    if (reference?.values) sheet.line(lineOf(reference.values), truthStroke(palette));
    for (const { values } of fits?.runs ?? []) sheet.line(sketchOf(values), each);
    if (samples) {
      const radius = samples.targets.length > 200 ? 0.11 : 0.18;
      samples.targets.forEach((target, i) => {
        sheet.dot(place(plot, at(at(samples.states, i), 0), target), radius, {
          color,
          opacity: 0.6,
        });
      });
      sheet.line(lineOf(snapshot.values), estimateStroke(color));
    }
    if (fits) sheet.line(sketchOf(fits.mean), mean);
  });
  const isRoomy = sheet.width > 28 * em;
  drawLineKey(
    sheet,
    [plot.right, 0.8 * em],
    [
      { text: "truth", stroke: truthStroke(palette) },
      { text: `${options.datasets} fits`, stroke: each },
      { text: isRoomy ? "their mean" : "mean", stroke: mean },
      { text: isRoomy ? "one more dataset" : "new", stroke: estimateStroke(color) },
    ],
  );
}
