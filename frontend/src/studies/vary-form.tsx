import { useState } from "preact/hooks";
import { useAction } from "../client/hooks";
import type { Catalog } from "../client/types";
import { Trouble } from "../controls/trouble";
import { idleSettings, kindOf, titleOf } from "../specs/catalog";
import { asDraft, isTable, PARTS, type Table } from "../specs/draft";
import { settingName } from "../specs/names";
import { read, write } from "../specs/notation";
import { type Schema, shapeOf } from "../specs/schema";
import { openStudy, type StudyInfo } from "./api";
import { settingAt, wholeRun } from "./wording";

/** A setting's path, or nothing, and its values as typed. */
type Sweep = { path: string; text: string };

const USUAL_VALUES: Record<string, string> = {
  epsilon: "0, 0.01, 0.1, 0.3",
  gamma: "0.8, 0.9, 0.99",
  lambda: "0, 0.4, 0.8, 0.9",
};

/** The paths of the settings of a run that can be one number, the algorithm's first. */
function numericalSettings(catalog: Catalog, run: Table): string[] {
  return PARTS.toReversed().flatMap((part) => {
    const given = run[part];
    const root: Schema = (isTable(given) && kindOf(catalog, part, `${given.kind}`)?.schema) || {};
    return Object.entries(root.properties ?? {}).flatMap(([name, schema]) => {
      const shape = shapeOf(schema, root);
      return name !== "kind" && shape.kind === "numbers" && shape.depths.includes(0)
        ? `${part}.${name}`
        : [];
    });
  });
}

/** Values around the run's own, to start from. */
function suggestion(run: Table, path: string): string {
  const [part = "", name = ""] = path.split(".");
  const value = isTable(run[part]) && run[part][name];
  if (typeof value !== "number" || name in USUAL_VALUES) return USUAL_VALUES[name] ?? "";
  const factors = Number.isInteger(value) ? [1, 2, 4] : [0.25, 0.5, 1, 2, 4];
  return write(factors.map((factor) => Number((factor * value).toPrecision(6))));
}

/** Starts another study of the same run, with up to two settings varied. */
export function VaryForm({ study, catalog }: { study: StudyInfo; catalog: Catalog }) {
  const { spec } = study;
  const varied = Object.entries(spec.vary ?? {}).map(([path, values]) => ({
    path,
    text: write(values),
  }));
  const none: Sweep = { path: "", text: "" };
  const [across, setAcross] = useState(varied.at(-1) ?? none);
  const [lines, setLines] = useState(varied.at(-2) ?? none);
  const [seeds, setSeeds] = useState(write(spec.seeds));
  const { act, isBusy, trouble } = useAction();
  const whole = wholeRun(study);
  const run = whole && asDraft(whole);
  const idle = run ? idleSettings(catalog, run).map((name) => `algorithm.${name}`) : [];
  const offered = numericalSettings(catalog, spec.run).filter((path) => !idle.includes(path));
  const nameOf = (path: string) => {
    const part = PARTS.find((part) => path === `${part}.${settingAt(path)}`);
    return settingName(
      run && part ? titleOf(catalog, run, part, settingAt(path)) : settingAt(path),
    );
  };
  const paths = [...new Set([...offered, ...varied.map(({ path }) => path)])];

  function start(event: Event) {
    event.preventDefault();
    const sweeps = [...varied.slice(0, -2), lines, across].filter(({ path }) => path);
    const vary = Object.fromEntries(
      sweeps.map(({ path, text }) => [path, (read(text, [1]) ?? []) as unknown[]]),
    );
    act(() => openStudy({ ...spec, vary, seeds: read(seeds, [0]) as number }));
  }

  const row = (label: string, sweep: Sweep, change: (sweep: Sweep) => void) => (
    <>
      <label>
        {label}
        <select
          aria-label={label}
          value={sweep.path}
          onChange={({ currentTarget: { value } }) =>
            change({ path: value, text: suggestion(spec.run, value) })
          }
        >
          <option value="">nothing</option>
          {paths.map((path) => (
            <option key={path} value={path}>
              {nameOf(path)}
            </option>
          ))}
        </select>
      </label>
      {sweep.path && (
        <input
          type="text"
          aria-label={`Values of ${nameOf(sweep.path)}`}
          placeholder="values, such as 1, 2, 4"
          value={sweep.text}
          onInput={(event) => change({ ...sweep, text: event.currentTarget.value })}
        />
      )}
    </>
  );

  return (
    <form class="vary" aria-label="Another study" onSubmit={start}>
      <h2>Another study</h2>
      {row("Vary", across, setAcross)}
      {(across.path || lines.path) && row("A line for each", lines, setLines)}
      <label>
        Seeds
        <input type="text" value={seeds} onInput={(event) => setSeeds(event.currentTarget.value)} />
      </label>
      <Trouble text={trouble} />
      <button type="submit" class="button primary" disabled={isBusy}>
        Run the study
      </button>
    </form>
  );
}
