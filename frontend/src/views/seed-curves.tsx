import { useMemo } from "preact/hooks";
import type { Curve } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { estimateStroke } from "../drawing/marks";
import { type Axis, boxOf, drawAxes, level, place, plotIn, ticksOf } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { rounded } from "../format";
import { at, extent } from "../numbers";
import { type Repeats, useAnswers } from "./parts/answers";
import { smoothed } from "./parts/smoothing";
import type { Run, ViewProps } from "./view";

const MOST_POINTS = 60;

interface Options {
  curve: string;
  methods: { label: string; algorithm: object }[];
  seeds: number;
  x: Axis;
  y: Axis;
}

interface Lane {
  label: string;
  curves: Curve[];
  /** The run's own curve, if this is its method. */
  live: Curve | undefined;
}

/** A small plot for each method, with a curve for every seed. The run's own is drawn over them. */
export function SeedCurves({ run, curve, methods, seeds, x, y }: ViewProps & Options) {
  const stop = { episodes: x.range[1] };
  const bodies = Array.from({ length: seeds }, (_, seed) =>
    methods.map(({ algorithm }) => ({ ...run.written, algorithm, stop, seed, seeds: 1 })),
  );
  const { answers } = useAnswers<Repeats>("runs/repeat", bodies.flat());
  const smooth = (curves: Run["snapshot"]["curves"]) =>
    smoothed({ ...run, ghost: undefined, snapshot: { ...run.snapshot, curves } }, curve).snapshot
      .curves[curve];

  const finished = useMemo(
    () => answers.map(({ runs }) => thinned(smooth(at(runs, 0).curves) ?? { x: [], y: [] })),
    [answers],
  );

  const lanes = methods.map(({ label, algorithm }, k): Lane => {
    const isLive = JSON.stringify(algorithm) === JSON.stringify(run.written.algorithm);
    return {
      label,
      curves: finished.filter((own, i) => i % methods.length === k && own.x.length > 0),
      live: isLive ? smooth(run.snapshot.curves) : undefined,
    };
  });
  const summary = lanes.map(({ label, curves }) => `${label} ends at ${endsOf(curves)}.`).join(" ");
  return <Canvas summary={summary} draw={(sheet) => draw(sheet, lanes, run.slot, x, y)} />;
}

/** A smooth curve needs few points, and there are many curves to draw in every frame. */
function thinned({ x, y }: Curve): Curve {
  const stride = Math.ceil(x.length / MOST_POINTS);
  const isKept = (_: number, i: number) => i === 0 || (x.length - 1 - i) % stride === 0;
  return { x: x.filter(isKept), y: y.filter(isKept) };
}

function endsOf(curves: Curve[]): string {
  if (curves.length === 0) return "…";
  const ends = extent(curves.map(({ y }) => Math.round(at(y, -1))));
  return [...new Set(ends.map(rounded))].join("–");
}

function draw(sheet: Sheet, lanes: Lane[], slot: number, x: Axis, y: Axis): void {
  const { em, palette } = sheet;
  const box = boxOf(sheet, { left: 3.7, top: 2.7, right: 0.9 });
  const gap = 1.3 * em;
  const width = (box.right - box.left + gap) / lanes.length - gap;

  lanes.forEach(({ label, curves, live }, k) => {
    const left = box.left + k * (width + gap);
    const plot = plotIn(
      { ...box, left, right: left + width },
      x,
      k ? { ...y, label: "", ticks: [] } : y,
    );
    const lineOf = (curve: Curve) => curve.x.map((when, i) => place(plot, when, at(curve.y, i)));
    const color = runColor(palette, slot);
    sheet.lines(
      ticksOf(y, 3).map((tick) => level(plot, plot.y(tick))),
      { color: palette.grid },
    );
    drawAxes(sheet, plot, { grid: false });
    sheet.clipped({ ...plot, top: plot.top - 0.2 * em }, () => {
      for (const curve of curves) {
        sheet.line(lineOf(curve), { color: palette.muted, width: 0.08, opacity: 0.55 });
      }
      if (live) sheet.line(lineOf(live), estimateStroke(color));
    });
    const middle = left + width / 2;
    sheet.text(label, [middle, 0.7 * em], { color: live ? color : palette.ink, bold: true });
    const ends = width > 7 * em ? `ends at ${endsOf(curves)}` : endsOf(curves);
    sheet.text(ends, [middle, 1.8 * em], { size: 0.92 });
  });
}
