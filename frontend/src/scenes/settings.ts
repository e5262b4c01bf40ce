/** The values of a scene's knobs: read from a URL, and written into its runs and panels. */

import type { Spec } from "../client/types";
import { exact } from "../format";
import { clamp, extent } from "../numbers";
import type { Knob, Panel, Place, Scene, Target } from "./scene";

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

function scaled({ times = 1, divides }: Target, setting: number, divisor: number): number {
  return divides ? divides / setting : (setting * times) / divisor;
}

function writesOf(knob: Knob, settings: Settings): [Place, unknown][] {
  const setting = settings[knob.id];
  if (knob.kind !== "choice") {
    const divisor = divisorOf(knob, settings);
    return knob.sets.map((target) => [target, scaled(target, Number(setting), divisor)]);
  }
  const others = knob.cases[String(setting)] ?? [];
  return [
    ...knob.sets.map((target): [Place, unknown] => [target, setting]),
    ...others.map((place): [Place, unknown] => [place, place.value ?? null]),
  ];
}

function withValue<T extends object>(tree: T, [key = "", ...rest]: string[], value: unknown): T {
  const branch = (tree as Record<string, object>)[key] ?? {};
  const change = { [key]: rest.length > 0 ? withValue(branch, rest, value) : value };
  return Object.assign(Array.isArray(tree) ? [] : {}, tree, change);
}

/** A copy of `tree`, with whatever the knobs write to the places that are `within` it. */
function turned<T extends object>(
  tree: T,
  knobs: Knob[],
  settings: Settings,
  within: (place: Place) => boolean,
): T {
  return knobs
    .flatMap((knob) => writesOf(knob, settings))
    .filter(([place]) => within(place))
    .reduce((tree, [{ path }, value]) => withValue(tree, path.split("."), value), tree);
}

export function specsOf({ runs, knobs }: Scene, settings: Settings): Spec[] {
  return runs.map(({ spec }, index) =>
    turned(spec, knobs, settings, ({ panel, run = index }) => !panel && run === index),
  );
}

export function panelsOf({ panels, knobs }: Scene, settings: Settings): Panel[] {
  return panels.map((one) => turned(one, knobs, settings, ({ panel }) => panel === one.area));
}
