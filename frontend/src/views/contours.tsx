import { isIterative, positionOf, type Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawLabels, type Label } from "../drawing/labels";
import { boxOf, drawAxes, type Plot, place, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { at, clamp, extent, mix, type Point, peak, type Range } from "../numbers";
import { type Bowl, bowlOf, contourOf, dataBowlOf, heightOf } from "./parts/bowl";
import { useInsight } from "./parts/insight";
import { sparingly } from "./parts/moments";
import { Placeholder } from "./parts/placeholder";
import { describeState, pointOf } from "./parts/plane";
import type { Run, ViewProps } from "./view";

const CONTOURS = 12;
const DOTTED_STEPS = 40;

interface Options {
  /** The spans of the two weights. By default they hold zero, the best fit and the limit. */
  x?: Range;
  y?: Range;
  /** Draws the error on the data that the last run solves for, in place of the true error. */
  data?: boolean;
}

/** Contours of the value error over two weights, with the first run's path and the others' places. */
export function Contours({ run, runs, x, y, data }: ViewProps & Options) {
  const { snapshot } = run;
  const bowl = bowlOf(snapshot);
  const path = usePath(run, bowl !== undefined);
  const drawn = data ? dataBowlOf(at(runs, -1).snapshot) : bowl;
  if (!bowl) return <Placeholder text="contours need two linear weights" />;
  const limit = pointOf(snapshot.reference?.limit_weights ?? [...bowl.bottom]);
  const reach = 0.7 * peak([...bowl.bottom, ...limit].map(Math.abs));
  const spanOf = (i: 0 | 1): Range => {
    const middle = mix(extent([0, bowl.bottom[i], limit[i]]), 0.55);
    return [middle - reach, middle + reach];
  };
  const places = runs.map(
    ({ label, snapshot }) => `${label} is at ${describeState(snapshot.weights)}.`,
  );

  const draw = (sheet: Sheet) => {
    const plot = plotIn(
      boxOf(sheet),
      { label: "weight 1", range: x ?? spanOf(0) },
      { label: "weight 2", range: y ?? spanOf(1) },
    );
    const labels: Label[] = [];
    sheet.clipped(plot, () => {
      if (drawn) drawBowl(sheet, plot, drawn);
      drawPath(sheet, plot, path, runColor(sheet.palette, run.slot));
      labels.push(...drawGoals(sheet, plot, bowl.bottom, limit));
    });
    drawAxes(sheet, plot, { grid: false });
    const heads = runs.map((one) => drawHead(sheet, plot, one));
    drawLabels(sheet, plot, runs.length > 1 ? [...labels, ...heads] : labels);
  };
  return (
    <Canvas
      summary={`${places.join(" ")} The best fit is ${describeState(bowl.bottom)}.`}
      draw={draw}
    />
  );
}

/** The way to the present weights. Descent on fixed data is told whole, and so is asked for once. */
function usePath(run: Run, isWanted: boolean): number[][] {
  const { snapshot, spec } = run;
  const descends = "descent" in spec.algorithm && !!spec.algorithm.descent;
  const hasPath = isWanted && (descends || !isIterative(snapshot));
  const when = descends ? (snapshot.edits?.length ?? 0) : sparingly(run);
  const path = useInsight<number[][]>(hasPath ? run : undefined, "path", when);
  return path ? [...path.slice(0, positionOf(snapshot)), snapshot.weights] : [];
}

function drawBowl(sheet: Sheet, plot: Plot, bowl: Bowl): void {
  const { x, y } = plot.axes;
  const rim = peak(x.range.flatMap((w1) => y.range.map((w2) => heightOf(bowl, [w1, w2]))));
  for (let k = CONTOURS; k > 0; k--) {
    const ring = contourOf(bowl, rim * (k / CONTOURS) ** 1.6).map((w) => place(plot, ...w));
    sheet.polygon(ring, { color: sheet.palette.truth, opacity: 0.06 });
    sheet.line(ring, { color: sheet.palette.truth, width: 0.07 });
  }
}

/** Keeps a diverging path within what a canvas can draw, without bending it. */
function drawPath(sheet: Sheet, plot: Plot, path: number[][], color: string): void {
  const points = path
    .map((w): Point => [plot.x(at(w, 0)), plot.y(at(w, 1))])
    .filter((point) => point.every((pixels) => Math.abs(pixels) < 1e4));
  sheet.line(points, { color, width: 0.11, opacity: 0.85 });
  for (const point of points.slice(0, DOTTED_STEPS)) sheet.dot(point, 0.16, { color });
}

function drawGoals(sheet: Sheet, plot: Plot, best: Point, limit: Point): Label[] {
  const { em, palette } = sheet;
  const ring = (w: Point, text: string, color: string, side: number): Label => {
    const [x, y] = place(plot, ...w);
    sheet.dot([x, y], 0.52, { color });
    sheet.dot([x, y], 0.38, { color: palette.paper });
    return { text, color, at: [x + side * 2.4 * em, y - (side < 0 ? 0.5 : 0) * em] };
  };
  const isApart = Math.hypot(best[0] - limit[0], best[1] - limit[1]) > 1e-6;
  const bottom = ring(best, "best fit", isApart ? palette.muted : palette.ink, -1);
  return isApart ? [bottom, ring(limit, "limit", palette.ink, 1)] : [bottom];
}

function placeOf(plot: Plot, { weights }: Snapshot): Point {
  const { x, y } = plot.axes;
  return place(plot, clamp(at(weights, 0), x.range), clamp(at(weights, 1), y.range));
}

function drawHead(sheet: Sheet, plot: Plot, { snapshot, slot, label }: Run): Label {
  const color = runColor(sheet.palette, slot);
  const [x, y] = placeOf(plot, snapshot);
  sheet.dot([x, y], 0.33, { color });
  return { text: label, color, at: [x + sheet.measure(label) / 2 + sheet.em, y] };
}
