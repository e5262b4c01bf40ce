import type { Refusal } from "./refusal";
import type { Snapshot } from "./snapshot";
import type { Amount, Pace, Probe, Spec } from "./types";

/** One run, as it is to be drawn. */
export interface Picture {
  id: string;
  /** The spec as it was written. */
  written: Spec;
  /** The same, with the server's defaults filled in. */
  spec: Spec;
  snapshot: Snapshot;
  /** The last snapshot under the previous settings. */
  ghost?: Snapshot | undefined;
  probe?: Probe | undefined;
}

/** Runs under one transport. */
export interface Playback {
  readonly pictures: Picture[];
  readonly playing: boolean;
  readonly pace: Pace;
  readonly ended: boolean;
  readonly offline: boolean;
  /** For each run, why the server will not go on with it. */
  readonly refusals: (Refusal | undefined)[];
  toggle(): void;
  /** Without an amount, each run takes its own natural step. */
  step(amount?: Amount): void;
  setPace(pace: Pace): void;
  /** Only runs that the page launched can be started again. */
  reset?(): void;
  close(): void;
}
