/** What the pictures of a row of states share. */

import type { Snapshot } from "../../client/snapshot";
import { type Axis, type Plot, place, ticksOf } from "../../drawing/plot";
import { at, type Point } from "../../numbers";
import { axisOf } from "./plane";

/** Each of finitely many states gets a slot of width 1, centred on its number. */
export function stateAxis(snapshot: Snapshot): Axis {
  const { states, first_state } = snapshot.problem;
  return states ? slotAxis(states, "state", first_state) : axisOf(snapshot, 0);
}

/** An axis for things that are numbered from `first`, in slots that count from 1. */
export function slotAxis(count: number, label: string, first = 1): Axis {
  const shift = first - 1;
  const last = count + shift;
  const parts = count <= 10 ? count : count > 100 ? 4 : 5;
  const round =
    last > 0 && last % parts === 0
      ? Array.from({ length: parts }, (_, i) => ((i + 1) * last) / parts)
      : ticksOf({ range: [first, last] }, 3).filter(Number.isInteger);
  const ticks = [...new Set([first, ...round])].map((number) => number - shift);
  return { label, range: [0.5, count + 0.5], ticks, shift };
}

/** Along one axis, an array by state is a row. */
export function rowOf(values: Snapshot["values"]): number[] {
  return values as number[];
}

/** The line through one value per state. */
export function overStates(plot: Plot, { axes }: Snapshot, values: number[]): Point[] {
  return values.map((value, i) => place(plot, axes?.[0]?.[i] ?? i + 1, value));
}

/** One action's values, from a table of them by state. */
export function ofAction(table: Snapshot["action_values"], action: number): number[] {
  return (table as number[][]).map((values) => at(values, action));
}

/** The numbers of the states in which a policy does not act optimally. */
export function mistakesOf(policy: number[], { reference }: Snapshot): number[] {
  const isWrong = (state: number) =>
    reference?.optimal?.[state - 1]?.[policy[state - 1] ?? 0] === 0;
  return policy.map((_, i) => i + 1).filter(isWrong);
}
