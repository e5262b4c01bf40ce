import type { Playback } from "../client/playback";
import { exact } from "../format";
import { momentInWords } from "./moment";

/** Pauses the runs, and shows any moment of their past. */
export function Scrubber({ playback }: { playback: Playback }) {
  const { rewinder, pictures } = playback;
  const { latest, isRewound } = rewinder;
  const position = Math.min(rewinder.position ?? latest, latest);
  const reading = pictures[0] ? momentInWords(pictures[0].snapshot, position) : "";
  return (
    <div class={isRewound ? "scrubber rewound" : "scrubber"}>
      <div class="slider">
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={`${reading} of ${exact(latest)}`}
          title="Drag back to an earlier moment"
          min={0}
          max={latest}
          value={position}
          disabled={latest === 0}
          style={{ "--filled": `${(100 * position) / (latest || 1)}%` }}
          onPointerDown={() => playback.pause()}
          onInput={(event) => {
            playback.pause();
            rewinder.scrub(event.currentTarget.valueAsNumber);
          }}
        />
      </div>
      <span class="moment">{reading}</span>
      <button
        type="button"
        class="tool live"
        aria-label="Back to live"
        disabled={!isRewound}
        onClick={() => rewinder.seek(undefined)}
      >
        Live
      </button>
    </div>
  );
}
