/** What the catalog lets a run be, and how a run stays that way as its kinds change. */

import type { Catalog } from "../client/types";
import { kindOf, settingsOf } from "../specs/catalog";
import { type Draft, datasetOf, type Part, type PartName, withSetting } from "../specs/draft";

export function isBatch(catalog: Catalog, { algorithm }: Draft): boolean {
  return kindOf(catalog, "algorithm", algorithm.kind)?.family === "batch";
}

/** The settings that every kind of a part has, and so say least about any one. */
export function commonSettings(catalog: Catalog, part: PartName): string[] {
  const all = Object.values(catalog[`${part}s`]).map(settingsOf);
  return Object.keys(all[0] ?? {}).filter((name) => all.every((settings) => name in settings));
}

/** The approximators and algorithms that run together on a draft's problem. */
function pairsFor(catalog: Catalog, { environment }: Draft): string[][] {
  const pairs = catalog.combinations
    .filter(([kind]) => kind === environment.kind)
    .map((kinds) => kinds.slice(1));
  const { max_steps } = settingsOf(kindOf(catalog, "environment", environment.kind));
  if (environment.max_steps == null || max_steps?.default != null) return pairs;
  // The catalog is for default settings, under which episodes may never end. Once they are cut,
  // an approximator that fits may take any algorithm that it takes elsewhere.
  const fitting = new Set(pairs.map(([approximator]) => approximator));
  return catalog.combinations.map((kinds) => kinds.slice(1)).filter(([kind]) => fitting.has(kind));
}

/** The kinds that fit the parts above this one in the form. */
export function kindsFor(catalog: Catalog, draft: Draft, part: PartName): string[] {
  const pairs = pairsFor(catalog, draft);
  const fits = {
    environment: (kind: string) => catalog.combinations.some(([first]) => first === kind),
    approximator: (kind: string) => pairs.some(([first]) => first === kind),
    algorithm: (kind: string) =>
      pairs.some(([a, b]) => a === draft.approximator.kind && b === kind),
  }[part];
  return Object.keys(catalog[`${part}s`]).filter(fits);
}

/** A draft with another kind for one part. The parts below it change only if they no longer fit. */
export function withKind(catalog: Catalog, draft: Draft, part: PartName, kind: string): Draft {
  if (part === "algorithm") return withAlgorithm(catalog, draft, kind);
  const below = part === "environment" ? "approximator" : "algorithm";
  const changed = { ...(part === "environment" ? unset(draft) : draft), [part]: { kind } };
  const offered = kindsFor(catalog, changed, below);
  const kept = offered.find((other) => other === draft[below].kind);
  return withKind(catalog, changed, below, kept ?? offered[0] ?? draft[below].kind);
}

/** Without the settings that were chosen to suit its problem. A dataset stays, to be scored there. */
function unset(draft: Draft): Draft {
  const { kind, data } = draft.algorithm;
  const algorithm = datasetOf(draft) === undefined ? { kind } : { kind, data };
  return { ...withSetting(draft, "stop", undefined), algorithm };
}

/** Within a family, the settings that both algorithms take carry over. */
function withAlgorithm(catalog: Catalog, draft: Draft, kind: string): Draft {
  const [old, next] = [draft.algorithm.kind, kind].map((k) => kindOf(catalog, "algorithm", k));
  const known = Object.keys(settingsOf(next));
  const kept = Object.entries(draft.algorithm).filter(
    ([name]) => old?.family === next?.family && known.includes(name),
  );
  const algorithm: Part = { ...Object.fromEntries(kept), kind };
  const changed = { ...draft, algorithm };
  const countsAlike = isBatch(catalog, changed) === isBatch(catalog, draft);
  return countsAlike ? changed : withSetting(changed, "stop", undefined);
}
