import "../styles/question.css";
import type { ComponentChildren } from "preact";
import type { Question } from "../scenes/scene";

interface Props {
  question: Question;
  isRevealed: boolean;
  /** Choices count from 1. */
  picked: number | undefined;
  onPick: ((choice: number) => void) | undefined;
  /** The class's votes for each choice, once they may be shown. */
  tally: number[] | undefined;
  /** What can be done next. */
  children: ComponentChildren;
}

/** A question for the class. Its answer is not on the page until it is revealed. */
export function QuestionCard({ question, isRevealed, picked, onPick, tally, children }: Props) {
  const { text, choices, correct, answer } = question;
  const total = tally?.reduce((sum, votes) => sum + votes, 0) || 1;
  const markOf = (n: number) =>
    !isRevealed ? undefined : n === correct ? "right" : n === picked ? "wrong" : undefined;
  return (
    <section class={tally ? "question tallied" : "question"} aria-label="Question">
      <h2>{text}</h2>
      <div class="choices">
        {choices.map((choice, i) => (
          <button
            key={choice}
            type="button"
            class={markOf(i + 1)}
            style={{ "--share": `${(100 * (tally?.[i] ?? 0)) / total}%` }}
            aria-pressed={i + 1 === picked}
            aria-disabled={!onPick}
            onClick={() => onPick?.(i + 1)}
          >
            <b>{{ right: "✓", wrong: "✗", none: i + 1 }[markOf(i + 1) ?? "none"]}</b>{" "}
            <span>{choice}</span> {tally && <data value={tally[i]}>{tally[i]}</data>}
          </button>
        ))}
        <div class="next">{children}</div>
      </div>
      <p aria-live="polite">{isRevealed && answer}</p>
    </section>
  );
}
