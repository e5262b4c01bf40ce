/** Tells a turn of the live knobs from a change that needs a restart. */

import type { Picture } from "../client/playback";
import type { Catalog, Tuning } from "../client/types";
import { kindOf } from "../specs/catalog";
import { areEqual, type Draft } from "../specs/draft";
import type { Schema } from "../specs/schema";

function tuningOf(
  catalog: Catalog,
  before: Draft,
  after: Draft,
  live: string[],
): Tuning | undefined {
  const changed = Object.keys({ ...before.algorithm, ...after.algorithm }).filter(
    (name) => !areEqual(before.algorithm[name], after.algorithm[name]),
  );
  const isLive =
    changed.every((name) => live.includes(name)) &&
    areEqual({ ...before, algorithm: null }, { ...after, algorithm: null });
  if (!isLive) return undefined;
  const schema: Schema | undefined = kindOf(catalog, "algorithm", after.algorithm.kind)?.schema;
  const valueFor = (name: string) =>
    after.algorithm[name] ?? schema?.properties?.[name]?.default ?? null;
  return Object.fromEntries(changed.map((name) => [name, valueFor(name)]));
}

/** The new values for each run, or undefined if anything but live settings has changed. */
export function tuningsBetween(
  catalog: Catalog,
  before: Draft[],
  after: Draft[],
  pictures: Picture[],
): Tuning[] | undefined {
  const tunings = after.flatMap((run, i): Tuning[] => {
    const [old, picture] = [before[i], pictures[i]];
    const tuning = old && picture && tuningOf(catalog, old, run, picture.live);
    return tuning ? [tuning] : [];
  });
  return tunings.length === after.length && after.length === before.length ? tunings : undefined;
}
