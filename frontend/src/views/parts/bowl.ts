/** The value error as a function of two linear weights. It is a quadratic bowl. */

import type { Snapshot } from "../../client/snapshot";
import { at, type Point } from "../../numbers";
import { rowOf } from "./line";

const SIDES = 120;

/** J(w) − min J = ½ dᵀHd, where d = w − `bottom` and H = Σ μ xxᵀ = [[a, b], [b, c]]. */
export interface Bowl {
  bottom: Point;
  a: number;
  b: number;
  c: number;
}

export function bowlOf({ problem: { basis }, reference }: Snapshot): Bowl | undefined {
  const { distribution, best_weights } = reference ?? {};
  if (basis?.length !== 2 || !distribution || !best_weights) return undefined;
  const mean = (i: number, j: number) =>
    rowOf(distribution).reduce(
      (sum, mu, s) => sum + mu * at(at(basis, i), s) * at(at(basis, j), s),
      0,
    );
  const bottom: Point = [at(best_weights, 0), at(best_weights, 1)];
  return { bottom, a: mean(0, 0), b: mean(0, 1), c: mean(1, 1) };
}

/** The bowl of the squared error on the data that a run has solved for. */
export function dataBowlOf({ system, weights }: Snapshot): Bowl | undefined {
  if (system?.size !== 2) return undefined;
  const mean = (i: number, j: number) => at(at(system.matrix, i), j) / system.samples;
  return { bottom: [at(weights, 0), at(weights, 1)], a: mean(0, 0), b: mean(0, 1), c: mean(1, 1) };
}

/** √(dᵀHd): how far up the bowl some weights are. */
export function heightOf({ bottom, a, b, c }: Bowl, [w1, w2]: Point): number {
  const [x, y] = [w1 - bottom[0], w2 - bottom[1]];
  return Math.sqrt(a * x * x + 2 * b * x * y + c * y * y);
}

/** The ellipse of weights at one height. */
export function contourOf({ bottom, a, b, c }: Bowl, height: number): Point[] {
  return Array.from({ length: SIDES + 1 }, (_, k): Point => {
    const angle = (2 * Math.PI * k) / SIDES;
    const y = (height * Math.sin(angle)) / Math.sqrt(c - (b * b) / a);
    const x = (height * Math.cos(angle)) / Math.sqrt(a) - (b / a) * y;
    return [bottom[0] + x, bottom[1] + y];
  });
}
