import { useState } from "preact/hooks";
import { Prose } from "../controls/prose";
import { brief, counted, exact } from "../format";
import type { StudyReport, StudyResult } from "./api";
import { resultName } from "./wording";

const MOST_SEEDS_LISTED = 4;

interface Props {
  study: StudyReport;
  curve: string;
  onOpen(result: number, seed: number): void;
}

/** Each combination, with its average and its lost runs. Any of its seeds opens as a run. */
export function Members({ study, curve, onOpen }: Props) {
  const first = Number(study.spec.run.seed ?? 0);
  const [seed, setSeed] = useState(String(first));
  return (
    <section class="members" aria-label="Members">
      <label class="buttons">
        <h2>Open the run with seed</h2>
        <input
          type="text"
          inputMode="numeric"
          value={seed}
          onInput={(event) => setSeed(event.currentTarget.value)}
        />
      </label>
      <ul>
        {study.results.map((result, i) => {
          const name = resultName(study, result) || "This run";
          const average = result.averages[curve];
          return (
            <li key={i}>
              <b>{name}</b>
              <span class="quiet">
                {average && `average ${brief(average.mean)} · `}
                {counted(result.runs, "run")}
              </span>
              <button
                type="button"
                class="button"
                aria-label={`Open ${name}`}
                onClick={() => onOpen(i, Number(seed))}
              >
                Open
              </button>
              <Losses result={result} onOpen={(seed) => onOpen(i, seed)} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function Losses({ result, onOpen }: { result: StudyResult; onOpen(seed: number): void }) {
  const fates = (["diverged", "failed"] as const).filter((fate) => result[fate].count > 0);
  return fates.map((fate) => {
    const { count, seeds, reason } = result[fate];
    return (
      <details key={fate} class="fault">
        <summary>
          {exact(count)} {fate}
        </summary>
        <Prose text={reason ?? ""} />
        <p class="buttons">
          {seeds.slice(0, MOST_SEEDS_LISTED).map((seed) => (
            <button key={seed} type="button" class="link" onClick={() => onOpen(seed)}>
              seed {seed}
            </button>
          ))}
        </p>
      </details>
    );
  });
}
