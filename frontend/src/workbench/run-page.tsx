import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Guest } from "../client/guest";
import { usePlayback } from "../client/hooks";
import { isIterative, type Snapshot } from "../client/snapshot";
import { linkToWorkbench } from "../pages/route";
import { Desk } from "./desk";
import { asDraft, type Draft, PARTS, type Table } from "./draft";
import { keepInAddress, readViewing } from "./link";
import { givenIn, kindName, settingName, valueInWords } from "./names";
import { Results } from "./results";
import { BY_ITERATIONS, BY_STEPS } from "./speeds";

/** A run that was launched elsewhere. */
export function RunPage({ id, query }: { id: string; query: URLSearchParams }) {
  const guest = usePlayback((onChange) => new Guest(id, onChange));
  const [viewing, setViewing] = useState(() => readViewing(query));
  useLayoutEffect(() => keepInAddress(`run/${id}`, viewing), [id, viewing]);

  const [picture] = guest.pictures;
  const spec = picture?.spec;
  const edits = picture?.snapshot.edits;
  const summary = useMemo(
    () => spec && <Summary spec={asEdited(asDraft(spec), edits)} />,
    [spec, edits],
  );
  // A spec only names a user's Python objects, so it cannot be launched again.
  const copies = spec && !PARTS.some((part) => spec[part].kind.startsWith("python")) ? [spec] : [];
  return (
    <Desk
      title={spec ? `${kindName(spec.environment.kind)}: ${kindName(spec.algorithm.kind)}` : "Run"}
      menu={copies.length > 0 && <a href={linkToWorkbench(copies)}>Open a copy in the workbench</a>}
      playback={guest}
      speed={picture && isIterative(picture.snapshot) ? BY_ITERATIONS : BY_STEPS}
      drafts={copies.map(asDraft)}
      viewing={viewing}
      onView={setViewing}
    >
      {summary}
      {picture && <Results picture={picture} />}
    </Desk>
  );
}

/** A spec with the settings that are in force now. */
function asEdited(spec: Draft, edits: Snapshot["edits"] = []): Draft {
  const changes = edits.map(({ algorithm }) => algorithm);
  return { ...spec, algorithm: Object.assign({}, spec.algorithm, ...changes) };
}

function Summary({ spec }: { spec: Draft }) {
  return (
    <>
      {PARTS.map((part) => (
        <section key={part} aria-label={kindName(part)}>
          <div class="kind">
            <h2>{kindName(part)}</h2>
            <b>{kindName(spec[part].kind)}</b>
          </div>
          <Settings of={spec[part]} />
        </section>
      ))}
      <section aria-label="Run">
        <Settings of={{ stop: spec.stop, seed: spec.seed }} />
      </section>
    </>
  );
}

function Settings({ of }: { of: Table }) {
  return (
    <dl>
      {givenIn(of).map(([name, value]) => (
        <div key={name} class="field">
          <dt>{settingName(name)}</dt>
          <dd>{valueInWords(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
