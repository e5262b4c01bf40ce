import type { components } from "./schema";

type Schemas = components["schemas"];

export type Answers = Schemas["Answers"];
export type Catalog = Schemas["Catalog"];
export type DatasetInfo = Schemas["DatasetInfo"];
export type Edit = Schemas["Edit"];
export type Fitted = Schemas["Fitted"];
export type Fork = Schemas["Fork"];
export type Frame = Schemas["Frame"];
export type Health = Schemas["Health"];
export type Launch = Schemas["Launch"];
export type LinearSystem = Schemas["LinearSystem"];
export type Probe = Schemas["Probe"];
export type Problem = Schemas["Problem"];
export type RunInfo = Omit<Schemas["RunInfo"], "spec"> & { spec: Spec };
export type Slice = Schemas["Slice"];
export type Sliced = Schemas["Picture"];
export type Sparse = Schemas["Sparse"];
export type Update = Schemas["Update"];
export type Visit = Schemas["Visit"];

/** A script may leave the environment out. The page names it, and so do the server's replies. */
export type Spec = Omit<Launch, "pace" | "paused" | "ephemeral"> &
  Required<Pick<Launch, "environment">>;

/** An amount of learning. */
export type Amount = { steps: number } | { episodes: number } | { iterations: number };

/** A place on a run's timeline. */
export type Moment = { step: number } | { iteration: number };

/** A run to fork, now or at a moment. */
export type Origin = { id: string; step?: number; iteration?: number };

/** New values of live settings, by name. Only the server judges them. */
export type Tuning = Record<string, unknown>;

/** Steps or iterations per second; null is full speed. */
export type Pace = number | null;
