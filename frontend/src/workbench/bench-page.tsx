import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { playsAtOnce, useSession } from "../client/hooks";
import type { Catalog, Spec } from "../client/types";
import { linkToWorkbench } from "../pages/route";
import { areEqual, asDraft, asSpecs, type Draft } from "../specs/draft";
import { Desk } from "./desk";
import { Setup } from "./form/setup";
import { keepInAddress, readRuns, readViewing } from "./link";
import { isBatch } from "./menu";
import { Results } from "./results";
import { BY_ITERATIONS, BY_STEPS } from "./speeds";
import { tuningsBetween } from "./tuning";

/** Any runs that the catalog allows, set up in a form and learning side by side. */
export function BenchPage({ catalog, query }: { catalog: Catalog; query: URLSearchParams }) {
  const [{ runs, complaints }, setBench] = useState(() => readRuns(catalog, query));
  // The runs as they were started. Turning a live knob changes `runs`, and leaves these alone.
  const [started, setStarted] = useState(runs);
  const newest = useRef(runs);
  const [viewing, setViewing] = useState(() => readViewing(query));
  const [slot, setSlot] = useState(0);
  const speed = runs.every((run) => isBatch(catalog, run)) ? BY_ITERATIONS : BY_STEPS;
  const session = useSession(asSpecs(started), speed.ramp, {
    playing: playsAtOnce(),
    cursor: undefined,
  });
  useLayoutEffect(
    () => keepInAddress("workbench", viewing, { runs: JSON.stringify(runs) }),
    [viewing, runs],
  );

  function change(edit: (runs: Draft[]) => Draft[]) {
    const [before, after] = [newest.current, edit(newest.current)];
    if (areEqual(before, after)) return;
    newest.current = after;
    setBench({ runs: after, complaints: [] });
    if (after[0]?.environment.kind !== before[0]?.environment.kind) setViewing({});
    const tunings = !session.stale && tuningsBetween(catalog, before, after, session.pictures);
    if (!tunings) return setStarted(after);
    for (const [index, tuning] of tunings.entries()) {
      if (Object.keys(tuning).length > 0) session.tune(index, tuning);
    }
  }

  // The page is drawn for every frame, and the form only when what it shows has changed.
  const { refusals } = session;
  const picture = session.pictures[slot];
  const launched = picture?.spec;
  const setup = useMemo(
    () => (
      <Setup
        {...{ catalog, runs, slot, refusals }}
        launched={launched && asDraft(launched)}
        onSelect={setSlot}
        onChange={change}
      />
    ),
    [catalog, runs, slot, picture?.id, JSON.stringify([launched?.algorithm, refusals])],
  );

  return (
    <Desk
      title="Workbench"
      menu={<Examples catalog={catalog} runs={runs} />}
      playback={session}
      speed={speed}
      drafts={runs}
      isStale={session.stale}
      complaints={complaints}
      slot={slot}
      onSelect={setSlot}
      viewing={viewing}
      onView={setViewing}
    >
      {setup}
      {picture && <Results picture={picture} />}
    </Desk>
  );
}

/** Choosing an example follows a link, so that going back restores what was there. */
function Examples({ catalog, runs }: { catalog: Catalog; runs: Draft[] }) {
  const { examples } = catalog;
  return (
    <select
      class="examples"
      aria-label="Examples"
      value={examples.find((example) => areEqual(example.runs, runs))?.id ?? ""}
      onChange={({ currentTarget }) => {
        const example = examples.find(({ id }) => id === currentTarget.value);
        if (example) location.hash = linkToWorkbench(example.runs as Spec[]);
      }}
    >
      <option value="">Examples…</option>
      {examples.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
}
