import type { Picture } from "../client/playback";

export interface Run extends Picture {
  label: string;
  /** Its place among the runs of the page, which fixes its colour. */
  slot: number;
  /** Whether any run of its scene is still learning. */
  isSceneLearning?: boolean;
}

/** The state that the user drags. */
export interface Cursor {
  state: number[];
  /** `to` is given the very latest state, which may not have been drawn yet. */
  move(to: (state: number[]) => number[]): void;
}

/** What every view is handed, beside its own options. */
export interface ViewProps {
  runs: Run[];
  /** The first of `runs`, for views that show only one. */
  run: Run;
  cursor: Cursor | undefined;
}
