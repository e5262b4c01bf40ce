import { useLayoutEffect } from "preact/hooks";
import type { Playback } from "../client/playback";
import type { Amount } from "../client/types";
import type { Speed } from "../scenes/scene";
import { IconButton } from "./icon-button";
import { SpeedSlider } from "./speed-slider";

/** Controls that have their own use for the space bar. */
const TAKES_SPACE = "button, select, textarea, dialog, [type=text], [type=checkbox], [type=file]";

interface Props {
  playback: Playback;
  speed: Speed;
  step?: Amount;
}

/** Reset, play or pause, step, and speed. */
export function Transport({ playback, speed, step }: Props) {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const isTaken = event.target instanceof Element && event.target.closest(TAKES_SPACE);
      if (event.key !== " " || isTaken) return;
      event.preventDefault();
      if (!event.repeat) playback.toggle();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [playback]);

  if (playback.isReadOnly) {
    return (
      <p class="playback">Only its owner can control this run. Fork it to carry on yourself.</p>
    );
  }
  const { isRewound } = playback.rewinder;
  const isPlaying = playback.playing && !playback.ended && !isRewound;
  const isOver = playback.ended && !isRewound;
  return (
    <div class="playback">
      <div class="transport">
        {playback.reset && (
          <IconButton icon="reset" label="Reset" onClick={() => playback.reset?.()} />
        )}
        <IconButton
          primary
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play"}
          disabled={isOver && !playback.reset}
          onClick={() => playback.toggle()}
        />
        <IconButton
          icon="step"
          label="Step"
          disabled={isOver}
          onClick={() => playback.step(step)}
        />
      </div>
      <SpeedSlider speed={speed} pace={playback.pace} onChange={(pace) => playback.setPace(pace)} />
    </div>
  );
}
