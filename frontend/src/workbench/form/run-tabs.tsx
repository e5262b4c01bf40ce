import { letterOf } from "../../controls/badge";
import { MOST_RUNS } from "../../specs/draft";

interface Props {
  /** For each run, whether the server refused it. */
  refused: boolean[];
  slot: number;
  onSelect(slot: number): void;
  onAdd?(): void;
  onRemove?(): void;
}

/** Chooses the run that the form is about. */
export function RunTabs({ refused, slot, onSelect, onAdd, onRemove }: Props) {
  const count = refused.length;
  return (
    <div class="tabs">
      {count > 1 &&
        refused.map((isRefused, i) => (
          <button
            key={letterOf(i)}
            type="button"
            class="tab"
            style={{ "--color": `var(--run-${i + 1})` }}
            aria-label={`Run ${letterOf(i)}${isRefused ? ", refused" : ""}`}
            aria-pressed={i === slot}
            onClick={() => onSelect(i)}
          >
            {letterOf(i)}
            {isRefused && "!"}
          </button>
        ))}
      {onAdd && count < MOST_RUNS && (
        <button type="button" class="button" aria-label="Add a run" onClick={onAdd}>
          {count > 1 ? "+" : "+ Add a run to compare"}
        </button>
      )}
      {onRemove && count > 1 && (
        <button type="button" class="link" onClick={onRemove}>
          Remove {letterOf(slot)}
        </button>
      )}
    </div>
  );
}
