import type { Playback } from "../client/playback";

/** What each of the timeline's tools is handed. It is shown only while its run has a picture. */
export interface ToolProps {
  session: Playback;
  /** The run to act on. */
  slot: number;
  onClose(): void;
}
