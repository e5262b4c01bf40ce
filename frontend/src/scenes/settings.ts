/** The values of a scene's knobs: read from a URL, and written into run specs. */

import type { Spec } from "../client/types";
import { exact } from "../format";
import { clamp, extent } from "../numbers";
import type { Knob, Scene, Target } from "./scene";

export type Setting = number | string;
export type Settings = Record<string, Setting>;

function rulesOf(knob: Exclude<Knob, { kind: "choice" }>) {
  return knob.kind === "slider"
    ? { range: extent(knob.stops), integer: knob.integer ?? false }
    : { range: knob.range, integer: true };
}

/** The setting that a text stands for, or undefined if the knob does not allow it. */
export function parseSetting(knob: Knob, text: string): Setting | undefined {
  if (knob.kind === "choice") return knob.options.find((option) => option === text);
  const { range, integer } = rulesOf(knob);
  const value = text.trim() === "" ? Number.NaN : Number(text);
  return clamp(value, range) === value && (!integer || Number.isInteger(value)) ? value : undefined;
}

function requirement(knob: Knob): string {
  if (knob.kind === "choice") return `one of ${knob.options.join(", ")}`;
  const { range, integer } = rulesOf(knob);
  return `a ${integer ? "whole " : ""}number from ${range.map(exact).join(" to ")}`;
}

/** Each knob's setting in a query, with a complaint for each that had to fall back. */
export function readSettings({ knobs }: Scene, query = new URLSearchParams()) {
  const settings: Settings = {};
  const complaints: string[] = [];
  for (const knob of knobs) {
    const text = query.get(knob.id);
    const setting = text === null ? knob.initial : parseSetting(knob, text);
    settings[knob.id] = setting ?? knob.initial;
    if (setting === undefined) {
      complaints.push(`The link’s ${knob.id} must be ${requirement(knob)}; using ${knob.initial}.`);
    }
  }
  return { settings, complaints };
}

export function divisorOf(knob: Knob, settings: Settings): number {
  return knob.kind === "slider" && knob.per ? Number(settings[knob.per]) : 1;
}

function withValue<T extends object>(tree: T, [key = "", ...rest]: string[], value: Setting): T {
  const branch = (tree as Record<string, object>)[key] ?? {};
  return { ...tree, [key]: rest.length > 0 ? withValue(branch, rest, value) : value };
}

function valueFor({ times = 1, divides }: Target, knob: Knob, settings: Settings): Setting {
  const setting = settings[knob.id] ?? knob.initial;
  if (typeof setting === "string") return setting;
  return divides ? divides / setting : (setting * times) / divisorOf(knob, settings);
}

export function specsOf({ runs, knobs }: Scene, settings: Settings): Spec[] {
  return runs.map(({ spec }, index) => {
    for (const knob of knobs) {
      for (const target of knob.sets.filter(({ run = index }) => run === index)) {
        spec = withValue(spec, target.path.split("."), valueFor(target, knob, settings));
      }
    }
    return spec;
  });
}
