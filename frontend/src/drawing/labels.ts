import { at, clamp, extent, mix, type Point, type Range } from "../numbers";
import { level } from "./plot";
import type { Box, Sheet, Stroke } from "./sheet";

export interface Label {
  text: string;
  /** Where its middle would best be. */
  at: Point;
  color: string;
  /** The place that it names, if it has had to move away from there. */
  anchor?: Point;
}

const LETTERING = { bold: true, halo: true };

/** In ems. Any further from its line, a label would seem to name another. */
const FARTHEST_MOVE = 2.5;

interface Placing extends Pick<Label, "text" | "color"> {
  share: number;
  side: "above" | "below";
  /** Other lines, which it moves on past if it would lie on them. */
  avoid?: Point[][];
}

/** A label that just clears a line, `share` of the way along it. */
export function labelOn(
  sheet: Sheet,
  line: Point[],
  { share, side, avoid = [], ...label }: Placing,
): Label {
  const [[start], [end]] = [at(line, 0), at(line, -1)];
  const half = sheet.measure(label.text, LETTERING) / 2;
  const x = clamp(mix([start, end], share), [start + half, end - half]);
  const reach = half + (end - start) / (line.length - 1) + 0.1 * sheet.em;
  const gap = 0.75 * sheet.em;
  const near = (points: Point[]) => points.filter((point) => Math.abs(point[0] - x) <= reach);
  const spanOf = (points: Point[]) => extent(near(points).map(([, y]) => y));
  const past = ([top, bottom]: Range) => (side === "above" ? top - gap : bottom + gap);

  const wanted = past(spanOf(line));
  const outwards = (a: Range, b: Range) => (side === "above" ? b[0] - a[0] : a[1] - b[1]);
  const clear = avoid
    .map(spanOf)
    .sort(outwards)
    .reduce((y, span) => (span[0] - gap < y && y < span[1] + gap ? past(span) : y), wanted);
  const y = Math.abs(clear - wanted) < FARTHEST_MOVE * sheet.em ? clear : wanted;
  const anchor = Math.abs(y - wanted) > 0.3 * sheet.em && line.find((point) => point[0] >= x);
  return { ...label, at: [x, y], ...(anchor && { anchor }) };
}

/** Writes labels inside a box, moving each up or down just enough to clear those before it. */
export function drawLabels(sheet: Sheet, box: Box, labels: Label[]): void {
  const lineHeight = 1.1 * sheet.em;
  const taken: { x: number; y: number; reach: number }[] = [];
  for (const { text, at: best, color, anchor } of labels) {
    const reach = sheet.measure(text, LETTERING) / 2 + 0.2 * sheet.em;
    const x = clamp(best[0], [box.left + reach, box.right - reach]);
    const inside = (y: number) => clamp(y, [box.top + lineHeight / 2, box.bottom - lineHeight / 2]);
    const neighbours = taken.filter((other) => Math.abs(other.x - x) < other.reach + reach);
    const wanted = inside(best[1]);
    const [y = wanted] = [
      wanted,
      ...neighbours.flatMap(({ y }) => [y - lineHeight, y + lineHeight]),
    ]
      .map(inside)
      .filter((y) => neighbours.every((other) => Math.abs(other.y - y) > lineHeight - 1))
      .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    taken.push({ x, y, reach });
    if (anchor) {
      const edge = y + (Math.sign(anchor[1] - y) * lineHeight) / 2;
      sheet.line([[x, edge], anchor], { color, width: 0.06 });
    }
    sheet.text(text, [x, y], { ...LETTERING, color });
  }
}

export interface KeyEntry {
  text: string;
  stroke: Stroke;
}

/** Names kinds of line in a row that ends at a point, where there is no room on the lines. */
export function drawLineKey(sheet: Sheet, [end, y]: Point, entries: KeyEntry[]): void {
  const { em } = sheet;
  let x = end;
  for (const { text, stroke } of entries.toReversed()) {
    sheet.text(text, [x, y], { align: "right", color: sheet.palette.ink });
    x -= sheet.measure(text) + 0.5 * em;
    sheet.line(level({ left: x - em, right: x }, y), stroke);
    x -= 2 * em;
  }
}
