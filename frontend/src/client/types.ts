import type { components } from "./schema";

type Schemas = components["schemas"];

export type Answers = Schemas["Answers"];
export type Catalog = Schemas["Catalog"];
export type Frame = Schemas["Frame"];
export type Health = Schemas["Health"];
export type Launch = Schemas["Launch"];
export type Probe = Schemas["Probe"];
export type Problem = Schemas["Problem"];
export type RunInfo = Schemas["RunInfo"];
export type Slice = Schemas["Slice"];
export type Sliced = Schemas["Picture"];

export type Spec = Omit<Launch, "pace" | "paused" | "ephemeral">;

/** An amount of learning. */
export type Amount = { steps: number } | { episodes: number } | { iterations: number };

/** Steps or iterations per second; null is full speed. */
export type Pace = number | null;
