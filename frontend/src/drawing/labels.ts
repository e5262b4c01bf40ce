import { at, clamp, extent, mix, type Point, type Range, shareOf } from "../numbers";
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

/** In ems. */
const LINE_HEIGHT = 1.1;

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

/** How many lines of text a label may move, up or down, to get clear of the lines in a plot. */
const MOST_RUNGS = 12;

function crosses(line: Point[], box: Box): boolean {
  return line.slice(1).some(([x1, y1], i) => {
    const [x0, y0] = at(line, i);
    if (Math.max(x0, x1) < box.left || Math.min(x0, x1) > box.right) return false;
    const heightAt = (x: number) => mix([y0, y1], clamp(shareOf([x0, x1], x), [0, 1]));
    const [top, bottom] = extent(x0 === x1 ? [y0, y1] : [box.left, box.right].map(heightAt));
    return top < box.bottom && bottom > box.top;
  });
}

/**
 * Labels for the ends of lines, which are given as their `at`. Each stands to the right of its end,
 * or else at the nearest place where it lies on no line and no other label that has moved.
 */
export function besideEnds(sheet: Sheet, room: Box, ends: Label[], lines: Point[][]): Label[] {
  const { em } = sheet;
  const rung = (LINE_HEIGHT * em) / 2;
  const rises = Array.from(
    { length: 4 * MOST_RUNGS },
    (_, i) => (i % 2 ? -1 : 1) * Math.ceil(i / 2),
  );
  const obstacles = [...lines];
  return ends.map((label) => {
    const [x, y] = label.at;
    const half = sheet.measure(label.text, LETTERING) / 2 + 0.1 * em;
    const beside: Point = [x + half + 0.4 * em, y];
    const isClear = ([x, y]: Point) => {
      const box = { left: x - half, right: x + half, top: y - rung, bottom: y + rung };
      const isInside = box.left > room.left && box.top > room.top && box.bottom < room.bottom;
      return isInside && !obstacles.some((line) => crosses(line, box));
    };
    if (beside[0] - half > room.right || isClear(beside)) return { ...label, at: beside };
    const places = rises.flatMap((rise) =>
      [beside[0], x, 2 * x - beside[0]].map((across): Point => [across, y + rise * rung]),
    );
    const clear = places.find(isClear) ?? beside;
    const across = { left: clear[0] - half, right: clear[0] + half };
    obstacles.push(level(across, clear[1] - rung / 2), level(across, clear[1] + rung / 2));
    return {
      ...label,
      at: clear,
      ...(Math.abs(clear[1] - y) > 2.5 * rung && { anchor: label.at }),
    };
  });
}

/** Where a label stands if no other is in its way, and half its width. */
function settled(sheet: Sheet, box: Box, { text, at: [x, y] }: Label) {
  const reach = sheet.measure(text, LETTERING) / 2 + 0.2 * sheet.em;
  return {
    x: clamp(x, [box.left + reach, box.right - reach]),
    y: clamp(y, heightsIn(sheet, box)),
    reach,
  };
}

type Spot = ReturnType<typeof settled>;

function heightsIn({ em }: Sheet, { top, bottom }: Box): Range {
  return [top + (LINE_HEIGHT * em) / 2, bottom - (LINE_HEIGHT * em) / 2];
}

function shareColumn(one: Spot, other: Spot): boolean {
  return Math.abs(one.x - other.x) < one.reach + other.reach;
}

/** Spreads labels apart without letting one pass another, so that they stack as their lines do. */
export function inOrder(sheet: Sheet, box: Box, labels: Label[]): Label[] {
  const lineHeight = LINE_HEIGHT * sheet.em;
  const spots = labels
    .toSorted((one, other) => other.at[1] - one.at[1])
    .map((label) => ({ label, ...settled(sheet, box, label) }));
  const before = (spot: Spot, i: number) =>
    spots.slice(0, i).filter((other) => shareColumn(spot, other));
  spots.forEach((spot, i) => {
    spot.y = Math.min(spot.y, ...before(spot, i).map(({ y }) => y - lineHeight));
  });
  const [top] = heightsIn(sheet, box);
  spots.reverse().forEach((spot, i) => {
    spot.y = Math.max(spot.y, top, ...before(spot, i).map(({ y }) => y + lineHeight));
  });
  return spots.map(({ label, x, y }) => ({ ...label, at: [x, y] }));
}

/** Writes labels inside a box, moving each up or down just enough to clear those before it. */
export function drawLabels(sheet: Sheet, box: Box, labels: Label[]): void {
  const lineHeight = LINE_HEIGHT * sheet.em;
  const inside = (y: number) => clamp(y, heightsIn(sheet, box));
  const taken: Spot[] = [];
  for (const label of labels) {
    const { text, color, anchor } = label;
    const spot = settled(sheet, box, label);
    const { x, y: wanted } = spot;
    const neighbours = taken.filter((other) => shareColumn(spot, other));
    const [y = wanted] = [
      wanted,
      ...neighbours.flatMap(({ y }) => [y - lineHeight, y + lineHeight]),
    ]
      .map(inside)
      .filter((y) => neighbours.every((other) => Math.abs(other.y - y) > lineHeight - 1))
      .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    taken.push({ ...spot, y });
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
