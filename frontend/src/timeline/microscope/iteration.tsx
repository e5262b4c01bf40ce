import { useId, useState } from "preact/hooks";
import type { Snapshot } from "../../client/snapshot";
import type { Update } from "../../client/types";
import { Figure } from "../../controls/figure";
import { Ranges } from "../../drawing/ranges";
import { at } from "../../numbers";
import { View } from "../../views/registry";
import type { Run } from "../../views/view";
import { rangesFor } from "../../workbench/pictures/arrange";
import { offersFor } from "../../workbench/pictures/states";
import { Change, changeTitle } from "./change";
import { Listing } from "./listing";
import { type Exhibit, phasesOf } from "./phases";

interface Props {
  run: Run;
  before: Snapshot;
  update: Update;
}

/** One iteration of a batch method, a phase at a time. */
export function IterationPhases({ run, before, update }: Props) {
  const group = useId();
  const [chosen, choose] = useState(0);
  const phases = phasesOf(before, run.snapshot, update);
  const index = Math.min(chosen, phases.length - 1);
  const { facts, exhibits } = at(phases, index);
  const runs = {
    before: { ...run, snapshot: before, ghost: undefined },
    after: { ...run, ghost: undefined },
  };

  function show(exhibit: Exhibit) {
    if (exhibit === "change") {
      return (
        <Figure key="change" title={changeTitle(before.problem)}>
          <Change run={run} change={update.change} />
        </Figure>
      );
    }
    const shown = runs[exhibit.of];
    const offer = offersFor(shown).find(({ id }) => exhibit.ids.includes(id));
    if (!offer) return null;
    const spec = offer.view(rangesFor(shown, Object.values(runs), new Ranges()));
    const when = exhibit.ids.length > 1 || offer.id === "policy" ? `, ${exhibit.of}` : "";
    return (
      <Figure key={offer.id + when} title={offer.title + when}>
        <View spec={spec} runs={[shown]} cursor={undefined} />
      </Figure>
    );
  }

  return (
    <div class="specimen phased">
      <div class="reasoning">
        <fieldset class="choice chips" aria-label="Phase">
          {phases.map(({ name }, i) => (
            <label key={name}>
              <input type="radio" name={group} checked={i === index} onChange={() => choose(i)} />
              {name}
            </label>
          ))}
        </fieldset>
        <Listing lines={phases.map(({ tex }) => tex)} lit={index} />
        <p class="working">{facts}</p>
      </div>
      <div class="evidence">{exhibits.map(show)}</div>
    </div>
  );
}
