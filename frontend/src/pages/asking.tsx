import { useState } from "preact/hooks";
import { keepFocus } from "../controls/keep-focus";
import { counted } from "../format";
import type { Phase } from "../hall/use-opening";
import type { Question } from "../scenes/scene";
import { QuestionCard } from "./question";

interface Props {
  question: Question;
  phase: Phase;
  setPhase(phase: Phase): void;
  /** The class's votes, if there is a class. */
  tally: number[] | undefined;
  runExperiment: (() => void) | undefined;
  isRunning: boolean;
}

/** A question in the hands of whoever asks it: predict, vote, see the tally, and find out. */
export function Asking({ question, phase, setPhase, tally, runExperiment, isRunning }: Props) {
  const [picked, setPicked] = useState<number>();
  const isRevealed = phase === "revealed";
  const isVoting = tally && phase === "open";
  const votes = tally?.reduce((sum, votes) => sum + votes, 0) ?? 0;
  return (
    <QuestionCard
      {...{ question, isRevealed, picked }}
      onPick={setPicked}
      tally={isVoting ? undefined : tally}
    >
      {isVoting ? (
        <>
          <b role="status">{counted(votes, "vote")}</b>
          <Next name="Show the votes" onClick={() => setPhase("tallied")} />
        </>
      ) : (
        <>
          {tally && runExperiment && (
            <Next name="Run the experiment" isDone={isRunning} onClick={runExperiment} />
          )}
          <Next name="Reveal the answer" isDone={isRevealed} onClick={() => setPhase("revealed")} />
        </>
      )}
    </QuestionCard>
  );
}

function Next({ name, isDone, onClick }: { name: string; isDone?: boolean; onClick(): void }) {
  return (
    <button
      type="button"
      class="onward"
      aria-disabled={isDone}
      onClick={isDone ? undefined : onClick}
      onMouseDown={keepFocus}
    >
      {name}
    </button>
  );
}
