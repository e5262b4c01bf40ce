import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../client/session";
import type { Amount } from "../client/types";
import { IconButton } from "./icon-button";

/** Reset, play or pause, and step. */
export function Transport({ session, step }: { session: Session; step: Amount }) {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const pressesButton = event.target instanceof HTMLButtonElement;
      if (event.key !== " " || pressesButton) return;
      event.preventDefault();
      if (!event.repeat) session.toggle();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [session]);

  const isPlaying = session.wishes.playing && !session.ended;
  return (
    <div class="transport">
      <IconButton icon="reset" label="Reset" onClick={() => session.reset()} />
      <IconButton
        primary
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play"}
        onClick={() => session.toggle()}
      />
      <IconButton
        icon="step"
        label="Step"
        disabled={session.ended}
        onClick={() => session.step(step)}
      />
    </div>
  );
}
