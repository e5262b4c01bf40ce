import "../styles/timeline.css";
import type { Playback } from "../client/playback";
import { Scrubber } from "./scrubber";

interface Props {
  session: Playback;
  /** The names of the runs, in order. By default they are lettered. */
  labels?: string[];
  /** The run that the tools act on, if the page has a say in that. */
  choice?: [slot: number, choose: (slot: number) => void];
}

/** One row under the pictures, for going back in the runs, looking inside them and taking them away. */
export function TimelineBar({ session }: Props) {
  return (
    <section class="timeline" aria-label="Timeline tools">
      <Scrubber playback={session} />
    </section>
  );
}
