/** A study's results, as lines to draw. */

import type { StudyReport, StudyResult } from "./api";
import { lostIn, resultName } from "./wording";

export interface Line {
  label: string;
  x: number[];
  y: number[];
  band?: { low: number[]; high: number[] };
  /** For a line through a few measured points: whether each is missing some of its runs. */
  losses?: boolean[];
  /** The least x at which every run was lost. */
  firstLost?: number | undefined;
}

export function meanCurves(study: StudyReport, curve: string, results = study.results): Line[] {
  return results.map((result) => {
    const { x = [], mean = [], low = [], high = [] } = result.curves[curve] ?? {};
    return { label: resultName(study, result) || "mean", x, y: mean, band: { low, high } };
  });
}

/** A curve's average against one setting, with a line for each combination of the others. */
export function averages(study: StudyReport, curve: string, against: string, times = 1): Line[] {
  const nameOf = (result: StudyResult) => resultName(study, result, against);
  return [...new Set(study.results.map(nameOf))].map((label) => {
    const own = study.results.filter((result) => nameOf(result) === label);
    const xOf = ({ settings }: StudyResult) => times * Number(settings[against]);
    const lost = own.filter((result) => result.runs === 0 && lostIn(result) > 0).map(xOf);
    const points = own
      .flatMap((result) => {
        const average = result.averages[curve];
        return average ? { ...average, x: xOf(result), hasLost: lostIn(result) > 0 } : [];
      })
      .sort((one, other) => one.x - other.x);
    return {
      label,
      x: points.map(({ x }) => x),
      y: points.map(({ mean }) => mean),
      band: { low: points.map(({ low }) => low), high: points.map(({ high }) => high) },
      losses: points.map(({ hasLost }) => hasLost),
      firstLost: lost.length > 0 ? Math.min(...lost) : undefined,
    };
  });
}

/** The different values of a setting, in ascending order. None unless all are numbers. */
export function valuesOf({ results }: StudyReport, path: string): number[] {
  const values = [...new Set(results.map(({ settings }) => settings[path]))];
  return values.every((value) => typeof value === "number") ? values.sort((a, b) => a - b) : [];
}

/** The setting to plot averages against: the last numerical one that varies. */
export function sweptSetting(study: StudyReport): string | undefined {
  const paths = Object.keys(study.results[0]?.settings ?? {});
  return paths.findLast((path) => valuesOf(study, path).length > 1);
}
