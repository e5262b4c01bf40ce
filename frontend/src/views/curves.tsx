import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Curve, Snapshot } from "../client/snapshot";
import { AppearanceContext, type Palette } from "../drawing/appearance";
import { Chart, type Trace } from "../drawing/chart";
import { runColor } from "../drawing/colors";
import { drawLabels, type Label } from "../drawing/labels";
import { estimateStroke, ghostStroke, limitStroke } from "../drawing/marks";
import { type Axis, boxOf, drawAxes, level, type Plot, place, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { useSize } from "../drawing/use-size";
import { rounded } from "../format";
import { clamp, mix, type Point } from "../numbers";
import type { Run, ViewProps } from "./view";

/** In ems, to the right of the plot. */
const ROOM_FOR_NAMES = 5.3;

/** A limit below this is zero, and the axis marks it already. */
const ROUND_OFF = 1e-9;

interface Options {
  /** The name of one of the server's curves. */
  curve: string;
  x: Axis;
  y: Axis;
}

/** One learning curve for each run, on shared axes, with its ghost and its exact limit. */
export function Curves({ runs, curve, x, y }: ViewProps & Options) {
  const appearance = useContext(AppearanceContext);
  const ref = useRef<HTMLDivElement>(null);
  const chart = useRef<Chart | undefined>(undefined);
  const size = useSize(ref);
  const isComparison = runs.length > 1;

  useLayoutEffect(() => {
    if (!ref.current || !size) return;
    const box = boxOf(size, isComparison ? { right: ROOM_FOR_NAMES } : {});
    const created = new Chart(ref.current, size, appearance, plotIn(box, x, y));
    chart.current = created;
    return () => created.destroy();
  }, [size, appearance, x, y, isComparison]);

  useLayoutEffect(() => {
    chart.current?.show({
      behind: (sheet, plot) => drawLimits(sheet, plot, runs, curve),
      traces: tracesOf(runs, curve, appearance.palette),
      inFront: (sheet, plot) => drawNames(sheet, plot, runs, curve),
    });
  });

  const summary = runs.map((run) => describe(run, curve)).join(" ");
  return (
    <div ref={ref} class="picture" role="img" aria-label={`${y.label} by ${x.label}. ${summary}`} />
  );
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
  ];
  return `${run.label}: ${facts.filter(Boolean).join(", ")}.`;
}

function tracesOf(runs: Run[], name: string, palette: Palette): Trace[] {
  const trace = (snapshot: Snapshot | undefined, stroke: Trace["stroke"]) => ({
    ...curveOf(snapshot, name),
    stroke,
  });
  return [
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

function drawNames(sheet: Sheet, plot: Plot, runs: Run[], name: string): void {
  const { em, palette } = sheet;
  const labels: Label[] = [];
  for (const run of runs) {
    const color = runColor(palette, run.slot);
    const limit = limitOf(run, name);
    if (limit) {
      const at: Point = [plot.left, plot.y(limit) - 0.7 * em];
      labels.push({ text: `limit ${rounded(limit)}`, color, at });
    }
    const head = headOf(run.snapshot, name);
    if (!head) continue;
    const [x, y] = place(
      plot,
      clamp(head[0], plot.axes.x.range),
      clamp(head[1], plot.axes.y.range),
    );
    const text = runs.length > 1 ? `${run.label} ${rounded(head[1])}` : rounded(head[1]);
    sheet.dot([x, y], 0.27, { color });
    const rise = runs.length > 1 ? 0 : 1.1 * em;
    labels.push({ text, color, at: [x + sheet.measure(text) / 2 + 0.6 * em, y - rise] });
  }
  if (runs.every(({ snapshot }) => !headOf(snapshot, name))) {
    const at: Point = [(plot.left + plot.right) / 2, mix([plot.top, plot.bottom], 0.25)];
    labels.push({ text: "no points yet", color: palette.muted, at });
  }
  const ghost = headOf(runs[0]?.ghost, name);
  if (ghost) {
    const [x, y] = place(plot, clamp(ghost[0], plot.axes.x.range), ghost[1]);
    labels.push({ text: "previous", color: palette.muted, at: [x + 2 * em, y - 0.9 * em] });
  }
  drawLabels(sheet, { ...plot, right: sheet.width }, labels);
}
