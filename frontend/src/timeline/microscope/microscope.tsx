import "../../styles/inputs.css";
import "../../styles/microscope.css";
import { api } from "../../client/api";
import type { Picture, Playback } from "../../client/playback";
import { fold, hasEnded, isIterative, momentOf, positionOf, strides } from "../../client/snapshot";
import { useAnswer } from "../../client/use-answer";
import { Overlay } from "../../controls/overlay";
import { Trouble } from "../../controls/trouble";
import { kindName } from "../../specs/names";
import { momentInWords } from "../moment";
import type { ToolProps } from "../tool";
import { IterationPhases } from "./iteration";
import { StepDetail } from "./step";

export function MicroscopeDialog({ session, slot, onClose }: ToolProps) {
  return (
    <Overlay large title="The update microscope" onClose={onClose}>
      <Microscope session={session} slot={slot} />
    </Overlay>
  );
}

/** The latest update and, for a batch method, the run as it was before it. */
async function examine(picture: Picture) {
  const { id, snapshot } = picture;
  const earlier = momentOf(snapshot, positionOf(snapshot) - 1);
  const [update, before] = await Promise.all([
    api.update(id, momentOf(snapshot)),
    isIterative(snapshot) ? api.snapshot(id, earlier) : undefined,
  ]);
  return { picture, update, before: before && fold(undefined, before) };
}

/** The step or iteration that brought a run to the moment on show. It fills its parent. */
export function Microscope({ session, slot = 0 }: { session: Playback; slot?: number }) {
  const picture = session.pictures[slot];
  const position = picture ? positionOf(picture.snapshot) : 0;
  const { answer, trouble } = useAnswer(
    picture && position > 0 ? () => examine(picture) : undefined,
    `${picture?.id} ${position}`,
  );
  if (!picture) return null;
  const run = answer && { ...answer.picture, slot, label: kindName(picture.spec.algorithm.kind) };

  return (
    <div class="microscope">
      <Stepper session={session} slot={slot} picture={picture} shown={answer?.update.position} />
      <Trouble text={trouble} />
      {position === 0 && <p class="waiting">Nothing has been learnt yet. Press Next.</p>}
      {position > 0 && !answer && !trouble && <p class="waiting">Replaying…</p>}
      {run &&
        (answer.before ? (
          <IterationPhases run={run} before={answer.before} update={answer.update} />
        ) : (
          <StepDetail run={run} update={answer.update} />
        ))}
    </div>
  );
}

interface StepperProps {
  session: Playback;
  slot: number;
  picture: Picture;
  /** The position that the numbers are of, which may lag behind the run's. */
  shown: number | undefined;
}

function Stepper({ session, slot, picture: { snapshot, isPast }, shown }: StepperProps) {
  const isOver = hasEnded(snapshot);
  function move(by: number) {
    session.pause();
    if (!session.rewinder.nudge(slot, by)) session.step(strides(snapshot, by));
  }
  return (
    <div class="stepper">
      <button
        type="button"
        class="button"
        disabled={positionOf(snapshot) <= 1}
        onClick={() => move(-1)}
      >
        Previous
      </button>
      <b role="status">{momentInWords(snapshot, shown)}</b>
      <button
        type="button"
        class="button primary"
        autofocus
        disabled={isOver}
        onClick={() => move(1)}
      >
        Next
      </button>
      {snapshot.problem.curve_unit === "episodes" && (
        <button
          type="button"
          class="button"
          disabled={isOver || isPast}
          onClick={() => session.step({ episodes: 1 })}
        >
          End of episode
        </button>
      )}
    </div>
  );
}
