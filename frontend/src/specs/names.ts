/** The API's names, as a class should read them. */

import type { Picture } from "../client/playback";
import type { Catalog, Spec } from "../client/types";
import { exact } from "../format";
import { at } from "../numbers";
import { idleSettings, titleOf } from "./catalog";
import { areEqual, asDraft, type Draft, isTable, PARTS, type Table } from "./draft";

const INITIALS = /\b(mc|td|tdc|rbf|q|pi|ls(mc|pi|tdq?))\b/g;
const SURNAMES = /\b(sarsa|fourier|baird|bellman)\b/g;
const SYMBOLS = new Map(
  Object.entries({ alpha: "α", beta: "β", gamma: "γ", epsilon: "ε", lambda: "λ", sigma: "σ" }),
);

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function inWords(name: string): string {
  return name.replaceAll("_", " ");
}

/** `gradient_mc` is "Gradient MC". */
export function kindName(kind: string): string {
  const words = inWords(kind).replace(INITIALS, (word) => word.toUpperCase());
  return capitalised(words.replace(SURNAMES, capitalised).replace("Q ", "Q-"));
}

export function runTitle({ environment, algorithm }: Spec): string {
  return `${kindName(environment.kind)}: ${kindName(algorithm.kind)}`;
}

const TELLING = ["alpha", "lambda", "epsilon", "seed"];

/** The approximator, and those of the settings that most often tell runs apart. */
export function runInWords(catalog: Catalog, spec: Spec, except: string[] = []): string {
  const { approximator, algorithm, seed } = spec;
  const unsaid = [...except, ...idleSettings(catalog, asDraft(spec))];
  const settings = givenIn({ ...algorithm, seed })
    .filter(([name, value]) => TELLING.includes(name) && !unsaid.includes(name) && value !== 0)
    .map(([name, value]) => settingInWords(name, value));
  return [kindName(approximator.kind), ...settings].join(", ");
}

/** `alpha` is "α". */
export function shortName(name: string): string {
  return SYMBOLS.get(name) ?? inWords(name);
}

/** "α = 0.1", or "trace: replacing". */
export function settingInWords(name: string, value: unknown): string {
  return [shortName(name), valueInWords(value)].join(typeof value === "number" ? " = " : ": ");
}

/** `alpha` is "alpha α". */
export function settingName(name: string): string {
  return [inWords(name), SYMBOLS.get(name)].filter(Boolean).join(" ");
}

export function valueInWords(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number")
    return exact(Number.isInteger(value) ? value : Number(value.toPrecision(5)));
  if (Array.isArray(value)) {
    if (value.length > 4 || value.some(Array.isArray)) return "[…]";
    const items = value.map(valueInWords);
    return typeof value[0] === "string" ? items.join(" + ") : `[${items.join(", ")}]`;
  }
  if (!isTable(value)) return inWords(String(value));
  return givenIn(value)
    .map(([name, item]) => `${valueInWords(item)} ${name}`)
    .join(", ");
}

export function givenIn(table: Table): [name: string, value: unknown][] {
  return Object.entries(table).filter(([name, value]) => name !== "kind" && value != null);
}

/** What sets one run apart from the others, among the settings that any of them was given. */
export function distinction(catalog: Catalog, runs: Picture[], slot: number): string {
  const specs = runs.map(({ spec }) => asDraft(spec));
  const own = at(specs, slot);
  const differs = (read: (spec: Draft) => unknown) =>
    specs.some((other) => read(other) !== undefined && !areEqual(read(other), read(own)));

  const words = PARTS.flatMap((part) => [
    ...(differs((spec) => spec[part].kind) ? [kindName(own[part].kind)] : []),
    ...givenIn(own[part])
      .filter(([name]) => runs.some(({ written }) => name in written[part]))
      .filter(([name]) => differs((spec) => spec[part][name]))
      .map(([name, value]) => settingInWords(titleOf(catalog, own, part, name), value)),
  ]);
  if (differs(({ seed }) => seed)) words.push(settingInWords("seed", own.seed));
  return words.join(", ") || kindName(own.algorithm.kind);
}
