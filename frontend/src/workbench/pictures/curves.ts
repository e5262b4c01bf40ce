/** The learning curves on offer, each with axes that all its runs share. */

import type { Snapshot } from "../../client/snapshot";
import type { Problem } from "../../client/types";
import type { Axis } from "../../drawing/plot";
import { decades, type Ranges } from "../../drawing/ranges";
import { peak, type Range } from "../../numbers";
import { inOrder, isCompanion, wordingOf } from "../../specs/curve-names";
import type { ViewSpec } from "../../views/registry";
import type { Run } from "../../views/view";
import { awaitedCurves } from "./batch";

/** A run at least this long is drawn against a logarithmic axis, so that its start shows. */
const LONG_RUN = 10_000;

/** A curve that grows to this many times its first value has exploded. */
const EXPLOSION = 100;

export interface CurveOffer {
  id: string;
  name: string;
  title: string;
  unit: Unit;
  runs: Run[];
  view(ranges: Ranges): ViewSpec;
}

type Unit = Problem["curve_unit"];

const curvesOf = (run: Run) => [...Object.keys(run.snapshot.curves), ...awaitedCurves(run)];

/** Runs that count in different units cannot share a chart. */
export function curveOffers(runs: Run[]): CurveOffer[] {
  const unitOf = ({ snapshot }: Run) => snapshot.problem.curve_unit;
  const units = [...new Set(runs.map(unitOf))];
  return namesOf(runs).flatMap((curve) =>
    units.flatMap((unit) => {
      const own = runs.filter((run) => unitOf(run) === unit && curvesOf(run).includes(curve));
      if (own.length === 0) return [];
      const { name, title, smooth, companions } = wordingOf(curve);
      const id = units.length > 1 ? `${curve}_by_${unit}` : curve;
      const view = (ranges: Ranges): ViewSpec => ({
        kind: "curves",
        curve,
        smooth,
        companions,
        x: xAxis(own, unit, ranges),
        y: yAxis(own, curve, (numbers) => ranges.linear(id, numbers)),
      });
      return {
        id,
        name: units.length > 1 ? `${name} by ${unit}` : name,
        title,
        unit,
        runs: own,
        view,
      };
    }),
  );
}

/** In fitting a target, an episode is one sample. */
function isSupervised(runs: Run[]): boolean {
  return runs[0]?.spec.environment.kind === "target";
}

function namesOf(runs: Run[]): string[] {
  const present = runs
    .flatMap(curvesOf)
    .filter((name) => !isCompanion(name) && !(isSupervised(runs) && name.startsWith("episode")));
  const kinds = runs.flatMap(({ spec }) => [spec.environment.kind, spec.algorithm.kind]);
  return inOrder(kinds)
    .concat(present)
    .filter((name, i, all) => present.includes(name) && all.indexOf(name) === i);
}

function xAxis(runs: Run[], unit: Unit, ranges: Ranges): Axis {
  const label = unit === "episodes" && isSupervised(runs) ? "samples" : unit;
  const planned = peak(runs.map(({ spec }) => spec.stop?.[unit] ?? 0));
  const reached = peak(runs.map(({ snapshot }) => snapshot[unit]));
  const isPlanned = planned > 0 && reached <= planned;
  const endedEarly = ranges.settled && unit === "iterations" && reached < planned / 4;
  if (endedEarly) return { label, range: [0, Math.max(reached, 5)] };
  if (isPlanned && planned >= LONG_RUN) return { label, range: [1, planned], log: true };
  const range = isPlanned ? ([0, planned] as const) : ranges.linear(unit, [10, reached]);
  const ticks = range[1] <= 5 ? Array.from({ length: range[1] + 1 }, (_, i) => i) : undefined;
  return { label, range, ...(ticks && { ticks }) };
}

function yAxis(runs: Run[], curve: string, linear: (numbers: number[]) => Range): Axis {
  const { label, log, companions = {} } = wordingOf(curve);
  const pointsOf = (snapshot: Snapshot | undefined, name: string) =>
    snapshot?.curves[name]?.y ?? [];
  const lines = runs.map(({ snapshot }) => pointsOf(snapshot, curve));
  const hasExploded =
    /error|loss/.test(curve) && lines.some((y) => peak(y) > EXPLOSION * Math.max(y[0] ?? 0, 1));
  const numbers = runs.flatMap(({ snapshot, ghost }) => [
    ...pointsOf(snapshot, curve),
    ...(ghost?.status === "diverged" ? [] : pointsOf(ghost, curve)),
    ...Object.keys(companions).map((name) => peak([0, ...pointsOf(snapshot, name)])),
  ]);
  if (log || hasExploded) return { label, range: decades(numbers), log: true };
  return { label, range: linear(numbers) };
}
