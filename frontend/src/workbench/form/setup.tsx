import { useState } from "preact/hooks";
import { api } from "../../client/api";
import { isWithin, type Refusal } from "../../client/refusal";
import type { Catalog } from "../../client/types";
import { useAnswer } from "../../client/use-answer";
import { at } from "../../numbers";
import {
  areEqual,
  type Draft,
  datasetOf,
  PARTS,
  type PartName,
  withSetting,
} from "../../specs/draft";
import type { Schema } from "../../specs/schema";
import { catalogFor, offDataset, onDataset } from "../dataset";
import { isBatch, withKind } from "../menu";
import { DatasetForm } from "./dataset-form";
import { Fields } from "./fields";
import { PartForm } from "./part-form";
import { RunTabs } from "./run-tabs";

interface Props {
  catalog: Catalog;
  runs: Draft[];
  /** The run that the form is about. */
  slot: number;
  /** That run as it was last launched, with its defaults filled in. */
  launched: Draft | undefined;
  refusals: (Refusal | undefined)[];
  onSelect(slot: number): void;
  onChange(change: (runs: Draft[]) => Draft[]): void;
}

/** The settings of a run that belong to none of its parts. */
function runSchema(units: string[]): Schema {
  const counts = Object.fromEntries(units.map((unit) => [unit, { type: "integer" }]));
  return {
    properties: {
      stop: { properties: counts, description: "When the run is finished." },
      seed: { default: 0, description: "The same settings and seed always give the same numbers." },
    },
  };
}

/** The form. All runs are on one kind of problem, and by default share its settings too. */
export function Setup({ runs, slot, launched, refusals, onSelect, onChange, ...props }: Props) {
  const draft = at(runs, slot);
  const datasetId = datasetOf(draft);
  const { answer } = useAnswer(
    datasetId ? () => api.dataset(datasetId) : undefined,
    datasetId ?? "",
  );
  const dataset = answer?.id === datasetId ? answer : undefined;
  const catalog = dataset ? catalogFor(props.catalog, dataset) : props.catalog;
  const [isShared, setShared] = useState(() =>
    runs.every(({ environment }) => areEqual(environment, draft.environment)),
  );
  const isCurrent = PARTS.every((part) => launched?.[part].kind === draft[part].kind);
  const filled = isCurrent ? launched : undefined;
  const faults = refusals[slot]?.faults ?? [];

  const edit = (change: (run: Draft) => Draft, all = false) =>
    onChange((runs) => runs.map((run, i) => (all || i === slot ? change(run) : run)));

  const formOf = (part: PartName) => {
    const isProblem = part === "environment";
    return {
      ...{ catalog, part, draft, filled, faults },
      onKind: (kind: string) => edit((run) => withKind(catalog, run, part, kind), isProblem),
      onSetting: (name: string, value: unknown) =>
        edit(
          (run) => ({ ...run, [part]: withSetting(run[part], name, value) }),
          isProblem && isShared,
        ),
    };
  };

  function share(isOn: boolean) {
    setShared(isOn);
    if (isOn) edit((run) => ({ ...run, environment: draft.environment }), true);
  }

  return (
    <>
      <RunTabs
        refused={runs.map((_, i) => Boolean(refusals[i]))}
        slot={slot}
        onSelect={onSelect}
        onAdd={() => {
          onChange((runs) => [...runs, at(runs, slot)]);
          onSelect(runs.length);
        }}
        onRemove={() => {
          onChange((runs) => runs.toSpliced(slot, 1));
          onSelect(Math.max(slot - 1, 0));
        }}
      />
      <PartForm {...formOf("environment")}>
        {runs.length > 1 && (
          <label class="check">
            <input type="checkbox" checked={isShared} onChange={() => share(!isShared)} />
            The same in every run
          </label>
        )}
      </PartForm>
      <DatasetForm
        isInUse={datasetId !== undefined}
        dataset={dataset}
        fault={datasetId && faults.find((fault) => isWithin(fault, ["algorithm", "data"]))?.message}
        onUse={(dataset) => edit((run) => onDataset(props.catalog, run, dataset), true)}
        onLeave={() => edit((run) => offDataset(props.catalog, run), true)}
      />
      <PartForm {...formOf("approximator")} />
      <PartForm {...formOf("algorithm")} />
      <section aria-label="Run">
        <Fields
          schema={runSchema(isBatch(catalog, draft) ? ["iterations"] : ["episodes", "steps"])}
          path={[]}
          given={draft}
          filled={filled}
          faults={faults}
          except={PARTS}
          onChange={(name, value) => edit((run) => withSetting(run, name, value))}
        />
      </section>
    </>
  );
}
