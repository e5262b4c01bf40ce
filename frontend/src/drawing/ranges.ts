import { scaleLinear } from "d3-scale";
import { extent, type Range } from "../numbers";

/** An axis that has to grow leaves this much room for more. */
const HEADROOM = 1.2;

/** An axis shrinks once its contents fill less of it than this: while they change, and after. */
const LEAST_USE = { moving: 0.2, settled: 0.65 };

const spanOf = ([low, high]: Range) => high - low;

/** From zero to the furthest number on each side of it, ignoring round-off. */
function reachOf(numbers: readonly number[]): Range {
  const [low, high] = extent([0, ...numbers]);
  const counted = (end: number) => (Math.abs(end) > 1e-4 * (high - low) + 1e-9 ? end : 0);
  return [counted(low), counted(high)];
}

function roundedOut(range: Range): Range {
  return extent(scaleLinear(range, [0, 1]).nice(8).domain());
}

/** The ranges of axes, by name. Each is round, and holds still for as long as it fairly can. */
export class Ranges {
  /** Whether every run has ended. */
  settled = false;

  private readonly held = new Map<string, { first: Range; now: Range }>();

  /** A range that covers zero, the numbers, and those that it was first asked to cover. */
  linear(name: string, numbers: readonly number[]): Range {
    const held = this.held.get(name);
    const needed = reachOf([...numbers, ...(held?.first ?? [])]);
    if (spanOf(needed) === 0) return [0, 1];
    const now = held ? this.adjusted(held.now, needed) : roundedOut(needed);
    this.held.set(name, { first: held?.first ?? needed, now });
    return now;
  }

  private adjusted(now: Range, needed: Range): Range {
    const use = spanOf(needed) / spanOf(now);
    if (use < LEAST_USE[this.settled ? "settled" : "moving"]) return roundedOut(needed);
    const slack = 1e-6 * spanOf(now);
    const outside = needed.filter((end) => end < now[0] - slack || end > now[1] + slack);
    if (outside.length === 0) return now;
    return roundedOut(extent([...now, ...outside.map((end) => HEADROOM * end)]));
  }
}

/** Whole powers of ten, at least one apart, around the positive numbers. */
export function decades(numbers: readonly number[]): Range {
  const positive = numbers.filter((number) => number > 0);
  const [low, high] = positive.length > 0 ? extent(positive) : [1, 1000];
  const top = Math.ceil(Math.log10(high));
  const bottom = Math.min(Math.max(Math.floor(Math.log10(low)), top - 20), top - 1);
  return [Number(`1e${bottom}`), Number(`1e${top}`)];
}
