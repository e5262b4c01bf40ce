import { useState } from "preact/hooks";
import type { Question } from "../scenes/scene";

interface Props {
  question: Question;
  isRevealed: boolean;
  reveal(): void;
}

/** A question for the class. Its answer is not on the page until it is revealed. */
export function QuestionCard({ question, isRevealed, reveal }: Props) {
  const { text, choices, correct, answer } = question;
  const [picked, setPicked] = useState<number>();
  const markOf = (i: number) =>
    !isRevealed ? undefined : i + 1 === correct ? "right" : i === picked ? "wrong" : undefined;
  return (
    <section class="question" aria-label="Question">
      <h2>{text}</h2>
      <div class="choices">
        {choices.map((choice, i) => (
          <button
            key={choice}
            type="button"
            class={markOf(i)}
            aria-pressed={i === picked}
            onClick={() => setPicked(i)}
          >
            <b>{{ right: "✓", wrong: "✗", none: i + 1 }[markOf(i) ?? "none"]}</b> {choice}
          </button>
        ))}
        <button type="button" class="reveal" aria-disabled={isRevealed} onClick={reveal}>
          Reveal the answer
        </button>
      </div>
      <p aria-live="polite">{isRevealed && answer}</p>
    </section>
  );
}
