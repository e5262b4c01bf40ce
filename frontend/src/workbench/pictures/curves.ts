/** The learning curves on offer, each with axes that all its runs share. */

import type { Axis } from "../../drawing/plot";
import { peak } from "../../numbers";
import type { ViewSpec } from "../../views/registry";
import type { Run } from "../../views/view";
import { inWords, kindName } from "../names";
import { decades, type Ranges } from "./ranges";

/** A run at least this long is drawn against a logarithmic axis, so that its start shows. */
const LONG_RUN = 10_000;

/** A curve that grows to this many times its first value has exploded. */
const EXPLOSION = 100;

interface Wording {
  name: string;
  title: string;
  label: string;
  log?: boolean;
  smooth?: boolean;
}

/** The most telling first. A curve that is not here is drawn under its own name. */
const CURVES: Record<string, Wording> = {
  value_error: { name: "√VE", title: "Value error, weighted by μ", label: "√VE" },
  rms_error: { name: "RMS error", title: "Error over all states alike", label: "RMS error" },
  episode_return: {
    name: "Return",
    title: "Return per episode, smoothed",
    label: "return",
    smooth: true,
  },
  episode_steps: {
    name: "Steps",
    title: "Steps per episode, smoothed",
    label: "steps",
    log: true,
    smooth: true,
  },
};

export interface CurveOffer {
  id: string;
  name: string;
  title: string;
  runs: Run[];
  view(ranges: Ranges): ViewSpec;
}

export function curveOffers(runs: Run[]): CurveOffer[] {
  const units = [...new Set(runs.map(({ snapshot }) => snapshot.problem.curve_unit))];
  return namesOf(runs).flatMap((curve) => {
    const plain = { name: kindName(curve), title: kindName(curve), label: inWords(curve) };
    const wording: Wording = CURVES[curve] ?? plain;
    return units.flatMap((unit) => {
      const own = runs.filter(
        ({ snapshot }) => snapshot.problem.curve_unit === unit && curve in snapshot.curves,
      );
      if (own.length === 0) return [];
      const id = units.length > 1 ? `${curve}_by_${unit}` : curve;
      const view = (ranges: Ranges): ViewSpec => ({
        kind: "curves",
        curve,
        smooth: wording.smooth,
        x: xAxis(own, unit, ranges),
        y: yAxis(own, curve, wording, ranges, id),
      });
      const name = units.length > 1 ? `${wording.name} by ${unit}` : wording.name;
      return { id, name, title: wording.title, runs: own, view };
    });
  });
}

/** In fitting a target, an episode is one sample. */
function isSupervised(runs: Run[]): boolean {
  return runs[0]?.spec.environment.kind === "target";
}

function namesOf(runs: Run[]): string[] {
  const present = runs
    .flatMap(({ snapshot }) => Object.keys(snapshot.curves))
    .filter((name) => !(isSupervised(runs) && name.startsWith("episode")));
  // Where every step pays the same, the length of an episode says all, and on a clearer scale.
  const isTimed = runs.some(
    ({ snapshot: { problem } }) => problem.scenery.hill || problem.scenery.track,
  );
  const order = [...(isTimed ? ["episode_steps"] : []), ...Object.keys(CURVES), ...present];
  return [...new Set(order)].filter((name) => present.includes(name));
}

function xAxis(runs: Run[], unit: "episodes" | "steps" | "iterations", ranges: Ranges): Axis {
  const label = unit === "episodes" && isSupervised(runs) ? "samples" : unit;
  const planned = peak(runs.map(({ spec }) => spec.stop?.[unit] ?? 0));
  const reached = peak(runs.map(({ snapshot }) => snapshot[unit]));
  const isPlanned = planned > 0 && reached <= planned;
  if (isPlanned && planned >= LONG_RUN) return { label, range: [1, planned], log: true };
  const range = isPlanned ? ([0, planned] as const) : ranges.linear(unit, [10, reached]);
  const ticks = range[1] <= 5 ? Array.from({ length: range[1] + 1 }, (_, i) => i) : undefined;
  return { label, range, ...(ticks && { ticks }) };
}

function yAxis(runs: Run[], curve: string, wording: Wording, ranges: Ranges, id: string): Axis {
  const { label, log } = wording;
  const lines = runs.map(({ snapshot }) => snapshot.curves[curve]?.y ?? []);
  const hasExploded = lines.some(
    (y) => curve.endsWith("error") && peak(y) > EXPLOSION * Math.max(y[0] ?? 0, 1),
  );
  const ghosts = runs.flatMap(({ ghost }) =>
    ghost?.status === "diverged" ? [] : (ghost?.curves[curve]?.y ?? []),
  );
  const numbers = [...lines.flat(), ...ghosts];
  if (log || hasExploded) return { label, range: decades(numbers), log: true };
  return { label, range: ranges.linear(id, numbers) };
}
