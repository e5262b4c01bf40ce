import { useMemo } from "preact/hooks";
import { hasEnded } from "../../client/snapshot";
import { Ranges } from "../../drawing/ranges";
import { Stage } from "../../pages/panel";
import type { Run } from "../../views/view";
import type { Viewing } from "../link";
import { arrange } from "./arrange";
import { isSliced, SliceControls, useSlices } from "./slices";

interface Props {
  runs: Run[];
  viewing: Viewing;
  onChange(viewing: Viewing): void;
}

/** The pictures of some runs, under the menu that chooses them. */
export function Pictures({ viewing, onChange, ...given }: Props) {
  const { runs, trouble } = useSlices(given.runs, viewing.slice);
  const ranges = useMemo(() => new Ranges(), [runs.map(({ id }) => id).join()]);
  ranges.settled = runs.every(({ snapshot }) => hasEnded(snapshot));
  const board = arrange(runs, viewing.show ?? [], ranges);
  const sliced = runs.find(isSliced);
  const showsSlice = board.panels.some(({ view }) => /surface|heatmap|policy-map/.test(view.kind));

  function toggle(toggled: string) {
    const shown = board.choices.filter(({ id, isShown }) => isShown !== (id === toggled));
    onChange({ ...viewing, show: shown.length > 0 ? shown.map(({ id }) => id) : undefined });
  }

  return (
    <div class="pictures">
      <div class="toolbar">
        <fieldset class="choice chips" aria-label="Pictures">
          {board.choices.map(({ id, name, isShown }) => (
            <label key={id}>
              <input type="checkbox" checked={isShown} onChange={() => toggle(id)} />
              {name}
            </label>
          ))}
        </fieldset>
        {sliced && showsSlice && (
          <SliceControls
            problem={sliced.snapshot.problem}
            slice={viewing.slice}
            trouble={trouble}
            onChange={(slice) => onChange({ ...viewing, slice })}
          />
        )}
      </div>
      <Stage arrangement={board} runs={runs} />
    </div>
  );
}
