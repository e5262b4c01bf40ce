/** A bar for each of a row of numbers, and level marks across the bars. */

import { level, type Plot, place } from "../../drawing/plot";
import type { Paint, Sheet, Stroke } from "../../drawing/sheet";
import { extent, mix, type Range } from "../../numbers";

/** The part of each slot that is used, as distances from its middle. */
export type Lane = Range;

/** Where numbers outnumber the pixels, a bar covers all those that it stands for. */
export function drawBars(sheet: Sheet, plot: Plot, values: number[], lane: Lane, paint: Paint) {
  const stride = Math.ceil(values.length / (plot.right - plot.left));
  for (let i = 0; i < values.length; i += stride) {
    const [low, high] = extent([0, ...values.slice(i, i + stride)]);
    const [left, bottom] = place(plot, i + 1 + lane[0], low);
    const [right, top] = place(plot, i + stride + lane[1], high);
    sheet.rectangle({ left, right: Math.max(right, left + 1), top, bottom }, paint);
  }
}

/** Marks a little wider than the bars of a lane, so that they show from behind them. */
export function drawLevels(sheet: Sheet, plot: Plot, values: number[], lane: Lane, stroke: Stroke) {
  const marks = values.map((value, i) => {
    const [left, y] = place(plot, i + 1 + mix(lane, -0.16), value);
    return level({ left, right: plot.x(i + 1 + mix(lane, 1.16)) }, y);
  });
  sheet.lines(marks, stroke);
}
