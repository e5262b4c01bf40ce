/** A box on a sheet with a scale along each side. */

import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import { compact, exact } from "../format";
import { clamp, mix, type Point, peak, type Range, shareOf } from "../numbers";
import type { Box, Sheet, Size } from "./sheet";

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  range: Range;
  label?: string;
  log?: boolean;
  ticks?: number[];
  /** Added to the number at each tick. */
  shift?: number;
}

export interface Plot extends Box {
  x: Scale;
  y: Scale;
  axes: { x: Axis; y: Axis };
}

/** Room for the axes, in ems. */
const MARGINS: Box = { left: 3.4, top: 0.6, right: 1.2, bottom: 2.6 };

/** Canvas drops or crawls through paths that reach astronomically far, as a diverging run's do. */
const REACH: Range = [-5000, 10_000];

export function boxOf({ width, height, em }: Size, margins: Partial<Box> = {}): Box {
  const { left, top, right, bottom } = { ...MARGINS, ...margins };
  return {
    left: left * em,
    top: top * em,
    right: width - right * em,
    bottom: height - bottom * em,
  };
}

/** The largest square in a box, centred along its top. */
export function squared({ left, top, right, bottom }: Box): Box {
  const side = Math.min(right - left, bottom - top);
  const slack = (right - left - side) / 2;
  return { left: left + slack, top, right: right - slack, bottom: top + side };
}

export function plotIn(box: Box, x: Axis, y: Axis): Plot {
  const scale = ({ range, log }: Axis, pixels: Range): Scale =>
    log ? scaleLog(range, pixels) : scaleLinear(range, pixels);
  return {
    ...box,
    x: scale(x, [box.left, box.right]),
    y: scale(y, [box.bottom, box.top]),
    axes: { x, y },
  };
}

export function place(plot: Plot, x: number, y: number): Point {
  return [plot.x(x), clamp(plot.y(y), REACH)];
}

/** A curve in pixels. On a logarithmic axis, it may start at zero or reach below it. */
export function pointsOf(plot: Plot, x: number[], y: number[]): Point[] {
  const floor = plot.axes.y.log ? plot.axes.y.range[0] / 10 : -Infinity;
  const points: Point[] = [];
  for (let i = 0; i < x.length; i++) {
    const point = place(plot, x[i] ?? 0, Math.max(y[i] ?? 0, floor));
    if (Number.isFinite(point[0] + point[1])) points.push(point);
  }
  return points;
}

/** The last point of a line that is neither above nor below a box. */
export function endOf({ top, bottom }: Box, points: Point[]): Point | undefined {
  const last = points.findLastIndex(([, y]) => y >= top && y <= bottom);
  const [inside, outside] = [points[last], points[last + 1]];
  if (!inside || !outside) return inside;
  const edge = outside[1] < top ? top : bottom;
  return [mix([inside[0], outside[0]], shareOf([inside[1], outside[1]], edge)), edge];
}

/** Round values along an axis that has room for about `count` of them. */
export function ticksOf({ range, log, ticks }: Axis, count: number): number[] {
  if (ticks) return ticks;
  if (!log) return scaleLinear().domain(range).ticks(Math.max(count, 2));
  const [first, last] = [Math.ceil(Math.log10(range[0])), Math.floor(Math.log10(range[1]))];
  const powers = Array.from({ length: last - first + 1 }, (_, i) => Number(`1e${first + i}`));
  const stride = Math.ceil(powers.length / (1.7 * count + 1));
  return powers.filter((_, i) => i % stride === 0);
}

function tickText({ log, range, shift = 0 }: Axis, tick: number): string {
  const reach = peak(range.map(Math.abs));
  const isLong = log || reach >= 10_000 || reach < 0.01 || range[0] <= -1000;
  return isLong ? compact(tick + shift) : exact(tick + shift);
}

export function drawAxes(sheet: Sheet, plot: Plot, { grid = true } = {}): void {
  const { em, palette } = sheet;
  const { left, top, right, bottom, axes } = plot;
  const small = { size: 0.92 };

  for (const tick of ticksOf(axes.x, (right - left) / (4.2 * em))) {
    const x = plot.x(tick);
    sheet.line(upright({ top: bottom, bottom: bottom + 0.25 * em }, x), { color: palette.muted });
    sheet.text(tickText(axes.x, tick), [x, bottom + 0.85 * em], small);
  }
  let widest = 0;
  for (const tick of ticksOf(axes.y, (bottom - top) / (3.6 * em))) {
    const y = plot.y(tick);
    if (grid) sheet.line(level(plot, y), { color: palette.grid });
    const text = tickText(axes.y, tick);
    sheet.text(text, [left - 0.35 * em, y], { ...small, align: "right" });
    widest = Math.max(widest, sheet.measure(text, small));
  }
  sheet.line(level(plot, bottom), { color: palette.muted });

  const name = { color: palette.ink };
  if (axes.x.label) sheet.text(axes.x.label, [(left + right) / 2, bottom + 1.9 * em], name);
  if (axes.y.label) {
    const x = Math.max(left - widest - 1.1 * em, 0.55 * em);
    sheet.text(axes.y.label, [x, (top + bottom) / 2], { ...name, angle: -Math.PI / 2 });
  }
}

/** A horizontal line across a box. */
export function level({ left, right }: Pick<Box, "left" | "right">, y: number): Point[] {
  return [
    [left, y],
    [right, y],
  ];
}

/** A vertical line across a box. */
export function upright({ top, bottom }: Pick<Box, "top" | "bottom">, x: number): Point[] {
  return [
    [x, top],
    [x, bottom],
  ];
}
