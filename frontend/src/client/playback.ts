import type { Refusal } from "./refusal";
import type { Rewinder } from "./rewinder";
import { momentOf, type Snapshot } from "./snapshot";
import type { Amount, Moment, Pace, Probe, Spec, Tuning } from "./types";

/** One run, as it is to be drawn. */
export interface Picture {
  id: string;
  /** The spec as it was written. */
  written: Spec;
  /** The same, with the server's defaults filled in and the edits so far applied. */
  spec: Spec;
  /** The filled-in spec before any edit. */
  launched?: Spec;
  snapshot: Snapshot;
  /** The last snapshot under the previous settings. */
  ghost?: Snapshot | undefined;
  probe?: Probe | undefined;
  /** The settings that can change while the run learns. */
  live: string[];
  /** Whether the run has been rewound to this. */
  isPast?: boolean;
}

/** The moment to name in a question about a picture. The present needs no name. */
export function whenOf({ isPast, snapshot }: Picture): Moment | undefined {
  return isPast ? momentOf(snapshot) : undefined;
}

/** Runs under one transport. */
export interface Playback {
  readonly pictures: Picture[];
  readonly playing: boolean;
  readonly pace: Pace;
  readonly ended: boolean;
  readonly offline: boolean;
  /** Whether the runs are somebody else's, to look at and fork but not to control. */
  readonly isReadOnly?: boolean;
  /** For each run, why the server will not go on with it. */
  readonly refusals: (Refusal | undefined)[];
  readonly rewinder: Rewinder;
  toggle(): void;
  pause(): Promise<void>;
  /** Changes live settings of one run. */
  tune(index: number, algorithm: Tuning): void;
  /** Has the server store a run for good. */
  keep(index: number): Promise<void>;
  /** Without an amount, each run takes its own natural step. */
  step(amount?: Amount): void;
  setPace(pace: Pace): void;
  /** Only runs that the page launched can be started again. */
  reset?(): void;
  close(): void;
}
