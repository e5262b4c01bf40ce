/** Marks that mean the same in every picture. */

import type { Point } from "../numbers";
import type { Palette } from "./appearance";
import type { Paint, Sheet, Stroke } from "./sheet";

export const truthStroke = ({ truth }: Palette): Stroke => ({ color: truth, width: 0.42 });
export const estimateStroke = (color: string): Stroke => ({ color, width: 0.2 });
export const ghostStroke = (color: string): Stroke => ({ color, width: 0.13, opacity: 0.45 });
export const noiseStroke = (color: string): Stroke => ({ color, width: 0.07, opacity: 0.16 });
export const limitStroke = (color: string): Stroke => ({ color, width: 0.11, dashed: true });
export const bestStroke = ({ muted }: Palette): Stroke => ({ color: muted, width: 0.09 });

/** The current state. */
export function drawAgent(sheet: Sheet, point: Point): void {
  sheet.dot(point, 0.52, { color: sheet.palette.ink });
  sheet.dot(point, 0.45, { color: sheet.palette.paper });
  sheet.dot(point, 0.32, { color: sheet.palette.agent });
}

/** A triangle that points left (−1) or right (+1), `reach` pixels from its middle to its tip. */
export function drawArrowhead(
  sheet: Sheet,
  [x, y]: Point,
  way: number,
  reach: number,
  paint: Paint,
) {
  const base = x - way * reach;
  const corners: Point[] = [
    [base, y - 1.2 * reach],
    [x + way * reach, y],
    [base, y + 1.2 * reach],
  ];
  sheet.polygon(corners, paint);
}

/** Which way an action pushes, from −1 for the first to +1 for the last. */
export function wayOf(action: number, count: number): number {
  return Math.sign(action - (count - 1) / 2);
}

/** A mistake. */
export function drawCross(sheet: Sheet, [x, y]: Point, reach: number): void {
  const strokes = [-reach, reach].map((rise): Point[] => [
    [x - reach, y - rise],
    [x + reach, y + rise],
  ]);
  sheet.lines(strokes, { color: sheet.palette.agent, width: 0.15 });
}
