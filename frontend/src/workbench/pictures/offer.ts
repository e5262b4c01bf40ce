import type { Snapshot } from "../../client/snapshot";
import { extent, numbersIn, type Range } from "../../numbers";
import { remembered } from "../../remembered";
import type { ViewSpec } from "../../views/registry";

/** A picture of one run, which may be chosen. */
export interface Offer {
  /** Its name in the address. */
  id: string;
  /** Its name in the menu of pictures. */
  name: string;
  title: string;
  aspect?: number;
  /** Made only if it is shown. */
  view(rangeOf: RangeOf): ViewSpec;
}

/** The range of a quantity, which compared runs share. It is logarithmic only if that is allowed. */
export type RangeOf = (quantity: keyof typeof QUANTITIES, options?: { mayBeLog: boolean }) => Range;

/** Each picture of each compared run asks for these. */
const extentOf = remembered((values: readonly unknown[]) => extent(numbersIn(values)));

/** The least and greatest of an array by state, or nothing if there is no array. */
export function ends(values: readonly unknown[] | null | undefined): readonly number[] {
  return values?.length ? extentOf(values) : [];
}

/** The numbers that an axis for each quantity has to cover. */
export const QUANTITIES = {
  values: ({ values, reference }) =>
    [values, reference?.values, reference?.limit_values].flatMap(ends),
  /** A few wild estimates would wash out the colours of all the rest. */
  colors: ({ values, reference, status }) =>
    ends((status !== "diverged" && reference?.values) || values),
  actionValues: ({ action_values, reference }) =>
    [action_values, reference?.action_values].flatMap(ends),
  weights: ({ weights, reference }) => [weights, reference?.limit_weights].flatMap(ends),
  samples: ({ samples, reference }) =>
    [samples?.targets, samples?.fitted, reference?.values].flatMap(ends),
  real: ({ system }) => ends(system?.eigenvalues?.real),
  imaginary: ({ system }) => [-1, 1, ...ends(system?.eigenvalues?.imaginary)],
} satisfies Record<string, (snapshot: Snapshot) => readonly number[]>;
