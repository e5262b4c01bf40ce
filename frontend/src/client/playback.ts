import type { Refusal } from "./refusal";
import type { Rewinder } from "./rewinder";
import type { Snapshot } from "./snapshot";
import type { Amount, Pace, Probe, Spec, Tuning } from "./types";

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
  /** Whether the run has been rewound to this. Questions to the server are about its present. */
  isPast?: boolean;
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
