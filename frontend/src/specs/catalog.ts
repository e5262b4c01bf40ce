/** What the server's catalog says about the parts of a run and their settings. */

import { useLasting } from "../client/hooks";
import type { Catalog } from "../client/types";
import { type Draft, datasetOf, type PartName } from "./draft";
import type { Schema } from "./schema";

export type Kind = Catalog["environments"][string];

export function useCatalog(): Catalog | undefined {
  return useLasting("catalog");
}

export function kindOf(catalog: Catalog, part: PartName, kind: string): Kind | undefined {
  const kinds = catalog[`${part}s`];
  return Object.hasOwn(kinds, kind) ? kinds[kind] : undefined;
}

export function settingsOf(kind: Kind | undefined): Record<string, Schema> {
  return (kind?.schema as Schema | undefined)?.properties ?? {};
}

/** The settings that a run's algorithm takes, but has no use for on this approximator and data. */
export function idleSettings(catalog: Catalog, run: Draft): string[] {
  const idle = catalog.idle[run.algorithm.kind];
  if (!idle) return [];
  const family = kindOf(catalog, "approximator", run.approximator.kind)?.family ?? "";
  return [
    ...(idle.with_family[family] ?? []),
    ...(datasetOf(run) === undefined ? [] : idle.on_dataset),
    ...Object.entries(idle.without).flatMap(([flag, names]) => (run.algorithm[flag] ? [] : names)),
  ];
}

/** What a part calls one of its settings, which is not always the setting's name. */
export function titleOf(catalog: Catalog, run: Draft, part: PartName, name: string): string {
  return settingsOf(kindOf(catalog, part, run[part].kind))[name]?.title?.toLowerCase() ?? name;
}
