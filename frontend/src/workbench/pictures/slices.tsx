/** Looking at values over more than two dimensions, two at a time. */

import { api } from "../../client/api";
import { whenOf } from "../../client/playback";
import type { Problem, Slice } from "../../client/types";
import { useAnswer } from "../../client/use-answer";
import { TextBox } from "../../controls/text-box";
import { Trouble } from "../../controls/trouble";
import { mix } from "../../numbers";
import { read, write } from "../../specs/notation";
import type { Run } from "../../views/view";

export function isSliced({ snapshot }: Run): boolean {
  return snapshot.problem.dimensions.length > 2;
}

/** The runs, with a slice of the user's choosing. */
export function useSlices(runs: Run[], slice: Slice | undefined) {
  const sliced = runs.filter(isSliced);
  const moments = sliced.map(({ id, snapshot }) => [id, snapshot.steps, snapshot.iterations]);
  const ask = (slice: Slice) => () =>
    Promise.all(
      sliced.map(async (run) => ({
        id: run.id,
        slice,
        picture: await api.slice(run.id, slice, whenOf(run)),
      })),
    );
  const { answer, trouble } = useAnswer(slice && ask(slice), JSON.stringify([slice, moments]));

  const replaced = runs.map((run): Run => {
    const own = answer?.find(({ id }) => id === run.id);
    if (!own) return run;
    const problem = { ...run.snapshot.problem, plane: own.slice.plane };
    return { ...run, snapshot: { ...run.snapshot, ...own.picture, problem } };
  });
  return { runs: replaced, trouble };
}

interface Props {
  problem: Problem;
  slice: Slice | undefined;
  trouble: string | undefined;
  onChange(slice: Slice): void;
}

export function SliceControls({ problem: { dimensions, plane }, slice, trouble, onChange }: Props) {
  const [x = 0, y = 1] = slice?.plane ?? plane;
  const state = slice?.state ?? null;
  const middle = dimensions.map(({ low, high }) => Number(mix([low, high], 0.5).toPrecision(4)));

  const axis = (label: string, chosen: number, planeWith: (d: number) => Slice["plane"]) => (
    <select
      aria-label={label}
      value={chosen}
      onChange={(event) => onChange({ plane: planeWith(event.currentTarget.selectedIndex), state })}
    >
      {dimensions.map(({ name }, d) => (
        <option key={name} value={d}>
          {name}
        </option>
      ))}
    </select>
  );

  return (
    <div class="slice">
      Slice over {axis("First axis", x, (d) => [d, d === y ? x : y])} and{" "}
      {axis("Second axis", y, (d) => [d === x ? y : x, d])} through
      <TextBox
        aria-label="The state that the slice passes through"
        text={write(state ?? middle)}
        placeholder={write(middle)}
        onCommit={(text) => onChange({ plane: [x, y], state: read(text, [1]) as number[] })}
      />
      <Trouble text={trouble} />
    </div>
  );
}
