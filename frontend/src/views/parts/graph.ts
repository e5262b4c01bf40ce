/** States as discs, and moves between them as arrows. */

import type { Sheet, Stroke } from "../../drawing/sheet";
import { at, type Point } from "../../numbers";

/** The point that lies a distance from another, at an angle clockwise from the right. */
export function away([x, y]: Point, angle: number, distance: number): Point {
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
}

export function angleOf(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

/** A disc with a rim. The radius is in pixels. */
export function drawDisc(sheet: Sheet, centre: Point, radius: number, color: string): void {
  sheet.dot(centre, radius / sheet.em, { color });
  sheet.dot(centre, radius / sheet.em - 0.13, { color: sheet.palette.paper });
}

/** A line with a head at its last point, so many ems long. */
export function drawArrow(sheet: Sheet, line: Point[], stroke: Stroke, head = 0.6): void {
  const tip = at(line, -1);
  const back = angleOf(tip, at(line, -2));
  const barb = (turn: number) => away(tip, back + turn, head * sheet.em);
  sheet.line([...line.slice(0, -1), away(tip, back, (head / 2) * sheet.em)], stroke);
  sheet.polygon([tip, barb(0.42), barb(-0.42)], stroke);
}

/** The straight line from the rim of one disc to that of another. */
export function between(from: Point, to: Point, radius: number): Point[] {
  const angle = angleOf(from, to);
  return [away(from, angle, radius), away(to, angle, -radius)];
}

/** A line that leaves a disc and comes back to it, on the side that `angle` points to. */
export function loopOn(centre: Point, radius: number, angle: number): Point[] {
  const middle = away(centre, angle, 1.25 * radius);
  return Array.from({ length: 15 }, (_, i) =>
    away(middle, angle + 2.25 * (i / 7 - 1), 0.5 * radius),
  );
}

/** w₁ for the first weight. */
export function weightName(index: number): string {
  return `w${`${index + 1}`.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉".charAt(Number(digit)))}`;
}
