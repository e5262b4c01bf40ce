/** Runs that learn from an uploaded file of transitions. */

import type { Catalog, DatasetInfo } from "../client/types";
import { areEqual, type Draft, datasetOf, withSetting } from "../specs/draft";
import { withKind } from "./menu";

/** The environment that stands for whatever the transitions came from. */
const UNKNOWN = "dataset";

function pairsOn({ on_datasets }: Catalog, { states }: DatasetInfo): string[][] {
  return states === null ? on_datasets.continuous : on_datasets.numbered;
}

/** The catalog of what runs on a dataset: on its own, or scored in a named environment. */
export function catalogFor(catalog: Catalog, dataset: DatasetInfo): Catalog {
  const pairs = pairsOn(catalog, dataset);
  const known = new Set(pairs.map(String));
  const scored = catalog.combinations.filter((kinds) => known.has(String(kinds.slice(1))));
  return { ...catalog, combinations: [...pairs.map((pair) => [UNKNOWN, ...pair]), ...scored] };
}

/** Keeps a run's kinds if they can learn from the dataset, and otherwise turns to fitted Q. */
export function onDataset(catalog: Catalog, run: Draft, dataset: DatasetInfo): Draft {
  const kinds = [run.approximator.kind, run.algorithm.kind];
  const fits = pairsOn(catalog, dataset).some((pair) => areEqual(pair, kinds));
  const usual = dataset.states === null ? "extra_trees" : "table";
  return {
    environment: run.environment.kind === UNKNOWN ? run.environment : { kind: UNKNOWN },
    approximator: { kind: fits ? run.approximator.kind : usual },
    algorithm: { kind: fits ? run.algorithm.kind : "fitted_q", data: { dataset: dataset.id } },
  };
}

export function offDataset(catalog: Catalog, run: Draft): Draft {
  if (datasetOf(run) === undefined) return run;
  const freed = { ...run, algorithm: withSetting(run.algorithm, "data", undefined) };
  if (run.environment.kind !== UNKNOWN) return freed;
  return withKind(catalog, freed, "environment", "mountain_car");
}
