/** Knobs that several scenes share. */

import type { Knob, Target } from "./scene";

export function seedKnob(initial: number): Knob {
  return {
    kind: "integer",
    id: "seed",
    label: "Seed",
    initial,
    range: [0, 2 ** 31 - 1],
    sets: [{ path: "seed" }],
  };
}

export function tilingsKnob(initial: number, stops: number[], ...alsoSets: Target[]): Knob {
  return {
    kind: "slider",
    id: "tilings",
    label: "Tilings",
    initial,
    stops,
    integer: true,
    sets: [{ path: "approximator.tilings" }, ...alsoSets],
  };
}
