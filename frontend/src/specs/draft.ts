/** Runs as the user has written them, right or wrong: only the server judges a setting. */

import type { Spec } from "../client/types";

export const PARTS = ["environment", "approximator", "algorithm"] as const;
export const MOST_RUNS = 4;

export type PartName = (typeof PARTS)[number];
export type Table = Record<string, unknown>;
export type Part = Table & { kind: string };
export type Draft = Table & Record<PartName, Part>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A copy with one setting changed. Undefined leaves it out, for the server to fill in. */
export function withSetting<T extends Table>(table: T, name: string, value: unknown): T {
  const changed = Object.entries({ ...table, [name]: value });
  return Object.fromEntries(changed.filter(([, item]) => item !== undefined)) as T;
}

export function areEqual(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The id of the uploaded dataset that a run learns from, if it does. */
export function datasetOf({ algorithm: { data } }: Draft): string | undefined {
  return isTable(data) && typeof data.dataset === "string" ? data.dataset : undefined;
}

export const asDraft = (spec: Spec) => spec as Draft;
export const asSpecs = (drafts: Draft[]) => drafts as Spec[];
