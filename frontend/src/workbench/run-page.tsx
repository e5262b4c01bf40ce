import { useEffect, useState } from "preact/hooks";
import { Guest } from "../client/guest";
import { usePlayback } from "../client/hooks";
import { isIterative, momentOf } from "../client/snapshot";
import { linkToWorkbench } from "../pages/route";
import { asDraft, PARTS } from "../specs/draft";
import { runTitle } from "../specs/names";
import { Desk } from "./desk";
import { keepInAddress, readPosition, readViewing } from "./link";
import { Results } from "./results";
import { BY_ITERATIONS, BY_STEPS } from "./speeds";
import { Summary } from "./summary";

/** Browsers limit how often the address may change, and scrubbing would pass that. */
const ADDRESS_DELAY_MS = 150;

/** Runs that are already on the server, side by side. */
export function RunPage({ ids, query }: { ids: string[]; query: URLSearchParams }) {
  const guest = usePlayback((onChange) => new Guest(ids, readPosition(query), onChange));
  const [viewing, setViewing] = useState(() => readViewing(query));
  const [slot, setSlot] = useState(ids.length - 1);
  const { pictures, infos } = guest;
  const [first] = pictures;
  const picture = pictures[slot];
  const { position } = guest.rewinder;

  useEffect(() => {
    if (!first) return;
    const moment = position === undefined ? {} : momentOf(first.snapshot, position);
    const keep = () => keepInAddress(`run/${ids.join("+")}`, viewing, moment);
    const timer = setTimeout(keep, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [first?.id, position, viewing]);

  // A spec only names a user's Python objects, so it cannot be launched again.
  const copies = pictures
    .map(({ spec }) => spec)
    .filter((spec) => !PARTS.some((part) => spec[part].kind.startsWith("python")));
  return (
    <Desk
      title={infos[0]?.name ?? (first ? runTitle(first.spec) : "Run")}
      menu={
        <>
          {copies.length > 0 && <a href={linkToWorkbench(copies)}>Open a copy in the workbench</a>}
          {infos.length === 2 && infos[1]?.parent === ids[0] && <span>B is a fork of A</span>}
        </>
      }
      playback={guest}
      speed={first && isIterative(first.snapshot) ? BY_ITERATIONS : BY_STEPS}
      drafts={copies.map(asDraft)}
      complaints={infos.flatMap(({ unsaved }) => (unsaved ? `Not saved: ${unsaved}` : []))}
      slot={slot}
      onSelect={setSlot}
      viewing={viewing}
      onView={setViewing}
    >
      {picture && <Summary playback={guest} slot={slot} onSelect={setSlot} />}
      {picture && <Results picture={picture} />}
    </Desk>
  );
}
