import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Curve, Snapshot } from "../client/snapshot";
import { SavePicture } from "../controls/save-picture";
import { AppearanceContext, type Palette } from "../drawing/appearance";
import { Chart, type Trace } from "../drawing/chart";
import { runColor } from "../drawing/colors";
import { drawLabels, inOrder, type Label } from "../drawing/labels";
import { estimateStroke, ghostStroke, limitStroke, noiseStroke } from "../drawing/marks";
import {
  type Axis,
  boxOf,
  drawAxes,
  endOf,
  level,
  type Plot,
  place,
  plotIn,
  pointsOf,
} from "../drawing/plot";
import type { Sheet, Size } from "../drawing/sheet";
import { useSize } from "../drawing/use-size";
import { brief, rounded } from "../format";
import { clamp, mix, type Point, peak } from "../numbers";
import { drawEdits, editsInWords } from "../timeline/edit-marks";
import { type Companions, drawCompanions } from "./parts/companions";
import { smoothed } from "./parts/smoothing";
import type { Run, ViewProps } from "./view";

/** A limit below this is zero, and the axis marks it already. */
const ROUND_OFF = 1e-9;

/** As a share of the picture’s width. */
const MOST_MARGIN = 0.35;

interface Options {
  /** The name of one of the server's curves. */
  curve: string;
  x: Axis;
  y: Axis;
  /** Draws a running mean, with the curve itself faint behind it. */
  smooth?: boolean;
  companions?: Companions;
}

/** One learning curve for each run, on shared axes, with its ghost and its exact limit. */
export function Curves({ runs: given, curve, x, y, smooth, companions = {} }: ViewProps & Options) {
  const runs = smooth ? given.map((run) => smoothed(run, curve)) : given;
  const appearance = useContext(AppearanceContext);
  const ref = useRef<HTMLDivElement>(null);
  const chart = useRef<Chart | undefined>(undefined);
  const size = useSize(ref);
  const plotOf = (size: Size) => plotIn(boxOf(size, marginsFor(size, runs)), x, y);
  const layout = JSON.stringify([
    x,
    y,
    size && marginsFor(size, runs),
    runs.map(({ slot }) => slot),
  ]);

  useLayoutEffect(() => {
    if (!ref.current || !size) return;
    const created = new Chart(ref.current, size, appearance, plotOf(size));
    chart.current = created;
    return () => created.destroy();
  }, [size, appearance, layout]);

  const traces = tracesOf(runs, smooth ? given : [], curve, appearance.palette);
  const behind = (sheet: Sheet, plot: Plot) => drawLimits(sheet, plot, runs, curve);
  const inFront = (sheet: Sheet, plot: Plot) =>
    drawNames(sheet, plot, runs, curve, [
      ...drawCompanions(sheet, plot, runs, companions),
      ...runs.flatMap((run) => drawEdits(sheet, plot, run)),
    ]);
  useLayoutEffect(() => chart.current?.show({ behind, traces, inFront }));

  function drawWhole(sheet: Sheet) {
    const plot = plotOf(sheet);
    behind(sheet, plot);
    sheet.clipped(plot, () => {
      for (const { x, y, stroke } of traces) sheet.line(pointsOf(plot, x, y), stroke);
    });
    inFront(sheet, plot);
  }

  const summary = runs.map((run) => describe(run, curve)).join(" ");
  return (
    <>
      <div
        ref={ref}
        class="picture"
        role="img"
        aria-label={`${y.label} by ${x.label}. ${summary}`}
      />
      <SavePicture draw={drawWhole} />
    </>
  );
}

/** Several runs are named to the right of the plot, unless that would leave it too little room. */
function marginsFor({ width, em }: Size, runs: Run[]): { right?: number } {
  const right = 4.2 + 0.7 * peak(runs.map(({ label }) => label.length));
  return runs.length > 1 && right * em <= MOST_MARGIN * width ? { right } : {};
}

function curveOf(snapshot: Snapshot | undefined, name: string): Curve {
  return snapshot?.curves[name] ?? { x: [], y: [] };
}

function headOf(snapshot: Snapshot | undefined, name: string): Point | undefined {
  const { x, y } = curveOf(snapshot, name);
  const [lastX, lastY] = [x.at(-1), y.at(-1)];
  return lastX === undefined || lastY === undefined ? undefined : [lastX, lastY];
}

function limitOf({ snapshot }: Run, name: string): number | undefined {
  const limit = name === "value_error" ? snapshot.reference?.limit_error : undefined;
  return limit && limit > ROUND_OFF ? limit : undefined;
}

function describe(run: Run, name: string): string {
  const [now, before] = [headOf(run.snapshot, name), headOf(run.ghost, name)];
  const limit = limitOf(run, name);
  const facts = [
    now ? `now ${rounded(now[1])}` : "no points yet",
    limit && `limit ${rounded(limit)}`,
    before && `previous run ${rounded(before[1])}`,
    ...editsInWords(run.snapshot),
  ];
  return `${run.label}: ${facts.filter(Boolean).join(", ")}.`;
}

function tracesOf(runs: Run[], raw: Run[], name: string, palette: Palette): Trace[] {
  const trace = (snapshot: Snapshot | undefined, stroke: Trace["stroke"]) => ({
    ...curveOf(snapshot, name),
    stroke,
  });
  return [
    ...raw.map(({ snapshot, slot }) => trace(snapshot, noiseStroke(runColor(palette, slot)))),
    ...runs.map(({ ghost, slot }) => trace(ghost, ghostStroke(runColor(palette, slot)))),
    ...runs.map(({ snapshot, slot }) => trace(snapshot, estimateStroke(runColor(palette, slot)))),
  ];
}

function drawLimits(sheet: Sheet, plot: Plot, runs: Run[], name: string): void {
  drawAxes(sheet, plot);
  for (const run of runs) {
    const limit = limitOf(run, name);
    const stroke = limitStroke(runColor(sheet.palette, run.slot));
    if (limit) sheet.line(level(plot, plot.y(limit)), stroke);
  }
}

/** Where a curve ends or, if that is off the axes, where it left them. Undefined if it never came in. */
function tipOf(plot: Plot, curve: Curve, [x, y]: Point): Point | undefined {
  const [across, up] = [plot.axes.x.range, plot.axes.y.range];
  if (clamp(x, across) === x && clamp(y, up) === y) return place(plot, x, y);
  const points = pointsOf(plot, curve.x, curve.y).filter(
    ([x]) => x >= plot.left && x <= plot.right,
  );
  return endOf(plot, points);
}

function edgeNear(plot: Plot, [x, y]: Point): Point {
  return place(plot, clamp(x, plot.axes.x.range), clamp(y, plot.axes.y.range));
}

function drawNames(sheet: Sheet, plot: Plot, runs: Run[], name: string, more: Label[]): void {
  const { em, palette } = sheet;
  const labels: Label[] = [];
  for (const run of runs) {
    const color = runColor(palette, run.slot);
    const limit = limitOf(run, name);
    if (limit) {
      const at: Point = [plot.left, plot.y(limit) - 0.7 * em];
      labels.push({ text: `limit ${brief(limit)}`, color, at });
    }
    const head = headOf(run.snapshot, name);
    if (!head) continue;
    const tip = tipOf(plot, curveOf(run.snapshot, name), head);
    if (tip) sheet.dot(tip, 0.27, { color });
    const [x, y] = tip ?? edgeNear(plot, head);
    const text = runs.length > 1 ? `${run.label} ${brief(head[1])}` : brief(head[1]);
    const rise = marginsFor(sheet, runs).right ? 0 : 1.1 * em;
    const isOff = clamp(head[1], plot.axes.y.range) !== head[1];
    // Of curves that are off the same side, the higher is named above the lower.
    const height = isOff ? plot.y(head[1]) || y : y - rise;
    labels.push({ text, color, at: [x + sheet.measure(text) / 2 + 0.6 * em, height] });
  }
  if (runs.every(({ snapshot }) => !headOf(snapshot, name))) {
    const at: Point = [(plot.left + plot.right) / 2, mix([plot.top, plot.bottom], 0.25)];
    labels.push({ text: "no points yet", color: palette.muted, at });
  }
  const ghost = headOf(runs[0]?.ghost, name);
  if (ghost) {
    const [x, y] = tipOf(plot, curveOf(runs[0]?.ghost, name), ghost) ?? edgeNear(plot, ghost);
    labels.push({ text: "previous", color: palette.muted, at: [x + 2 * em, y - 0.9 * em] });
  }
  const room = { ...plot, right: sheet.width };
  drawLabels(sheet, room, [...inOrder(sheet, room, labels), ...more]);
}
