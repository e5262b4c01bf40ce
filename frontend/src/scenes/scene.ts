/** The shape of a scene. The server reads it from a file, and describes every field. */

import type { Ramp } from "../client/ramp";
import type { Amount, Spec } from "../client/types";
import type { Range } from "../numbers";
import type { ViewSpec } from "../views/registry";

export interface Scene extends Arrangement {
  id: string;
  title: string;
  /** One line for the gallery. */
  teaser: string;
  text: string;
  /** TeX, one entry per line. */
  formulas: string[];
  /** The small print under the pictures. */
  note: string;
  /** Where the slides say otherwise, and what is right. */
  correction?: string;
  question?: Question;
  runs: { label: string; spec: Spec }[];
  knobs: Knob[];
  /** Where the draggable state starts, if the scene has one. */
  cursor?: number[];
  speed: Speed;
  /** What the step button does. */
  step?: Amount;
  thumbnail: { area: string; stop?: Amount };
}

export interface Question {
  text: string;
  choices: string[];
  /** Counted from 1. */
  correct: number;
  answer: string;
}

export interface Arrangement {
  panels: Panel[];
  layout: Layout;
  /** For 4:3 screens, if the other does not suit them. */
  squarishLayout?: Layout;
}

/** CSS grid tracks, and the panel that fills each cell. */
export interface Layout {
  columns: string;
  rows: string;
  areas: string[];
}

export interface Speed {
  unit: string;
  /** The slider's span. Past its top lies full speed. */
  range: Range;
  ramp: Ramp;
}

export interface Panel {
  area: string;
  title: string;
  /** The index of a run whose letter goes before the title. */
  badge?: number | undefined;
  view: ViewSpec;
  /** Indices of the runs shown; all of them by default. */
  runs?: number[];
  /** Width over height, on a phone. */
  aspect?: number;
  /** Whether it takes only half the width of a phone. */
  half?: boolean;
}

/** Somewhere that a knob writes to. */
export interface Place {
  path: string;
  /** The index of the run; every run by default. */
  run?: number;
  /** The area of a panel to write to, in place of the runs. */
  panel?: string;
}

export interface Target extends Place {
  /** Writes this multiple of the setting. */
  times?: number;
  /** Writes this number divided by the setting. */
  divides?: number;
}

interface KnobBase {
  /** The knob's name in the URL. */
  id: string;
  label: string;
  sets: Target[];
  /** Whether it changes the runs as they learn, without a restart. */
  live: boolean;
}

export interface SliderKnob extends KnobBase {
  kind: "slider";
  initial: number;
  /** Ascending. A URL may also give a value between two stops. */
  stops: number[];
  integer?: boolean;
  /** Another knob, whose value divides this one's. */
  per?: string;
}

export interface ChoiceKnob extends KnobBase {
  kind: "choice";
  initial: string;
  options: string[];
  /** Whatever else each option writes. */
  cases: Record<string, (Place & { value?: unknown })[]>;
}

export interface IntegerKnob extends KnobBase {
  kind: "integer";
  initial: number;
  range: Range;
}

export type Knob = SliderKnob | ChoiceKnob | IntegerKnob;
