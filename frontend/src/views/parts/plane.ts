/** What the pictures of a two-dimensional state space share. */

import type { Snapshot } from "../../client/snapshot";
import type { Handle } from "../../drawing/canvas";
import { type Axis, boxOf, type Plot, plotIn, squared } from "../../drawing/plot";
import type { Size } from "../../drawing/sheet";
import { fixed } from "../../format";
import { at, clamp, mix, type Point } from "../../numbers";
import type { Cursor } from "../view";

const NUDGES_ACROSS = 50;

/** The horizontal (0) or vertical (1) side of the plane over which values are drawn. */
export function axisOf({ problem }: Snapshot, side: number): Axis {
  const { name, low, high } = at(problem.dimensions, at(problem.plane, side));
  return { label: name, range: [low, high] };
}

/** Over a plane, an array by state is a grid. */
export function gridOf(values: Snapshot["values"]): number[][] {
  return values as number[][];
}

export function pointOf(state: number[]): Point {
  return [at(state, 0), at(state, 1)];
}

/** Where a state of any number of dimensions falls on the plane, or at its edge. */
export function onPlane(snapshot: Snapshot, state: number[]): Point {
  const { plane } = snapshot.problem;
  return pointOf(plane.map((d, side) => clamp(at(state, d), axisOf(snapshot, side).range)));
}

export function describeState(state: readonly number[]): string {
  return `(${state.map((value) => fixed(value, 2)).join(", ")})`;
}

/** A small square map of the space, with room for a colour key under it. */
export function mapOf(size: Size, snapshot: Snapshot): Plot {
  const side = (dimension: number): Axis => {
    const { range } = axisOf(snapshot, dimension);
    return { range, ticks: [...range] };
  };
  const box = boxOf(size, { left: 1.1, right: 0.5, bottom: 2.8 });
  return plotIn(squared(box), side(0), side(1));
}

/** A map with named axes that fills its picture, with room for a key above it. */
export function chartOf(size: Size, snapshot: Snapshot): Plot {
  const box = boxOf(size, { left: 3.7, top: 1.6, right: 0.7 });
  return plotIn(box, axisOf(snapshot, 0), axisOf(snapshot, 1));
}

/** Lets the user move the cursor over a plot, and no further than the state space. */
export function cursorHandle(
  cursor: Cursor | undefined,
  snapshot: Snapshot,
  plotOf: (size: Size, snapshot: Snapshot, pointer: Point) => Plot,
): Handle | undefined {
  if (!cursor) return undefined;
  const rangeOf = (dimension: number) => axisOf(snapshot, dimension).range;
  const inside = (state: number[]) => state.map((value, d) => clamp(value, rangeOf(d)));
  return {
    drag([x, y], _by, size) {
      const plot = plotOf(size, snapshot, [x, y]);
      cursor.move(() => inside([plot.x.invert(x), plot.y.invert(y)]));
    },
    nudge(way) {
      const stride = (d: number) => mix(rangeOf(d), at(way, d) / NUDGES_ACROSS) - rangeOf(d)[0];
      cursor.move((state) => inside(state.map((value, d) => value + stride(d))));
    },
  };
}
