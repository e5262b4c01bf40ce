import { useMemo, useState } from "preact/hooks";
import { Figure } from "../controls/figure";
import type { Axis } from "../drawing/plot";
import { decades, Ranges } from "../drawing/ranges";
import { extent, mix, peak } from "../numbers";
import { inOrder, isCompanion, wordingOf } from "../specs/curve-names";
import { isTable } from "../specs/draft";
import { shortName } from "../specs/names";
import type { StudyReport, StudyResult } from "./api";
import { averages, type Line, meanCurves, sweptSetting, valuesOf } from "./lines";
import { LinesPlot } from "./lines-plot";
import { resultName, settingAt } from "./wording";

/** Numbers that span this factor or more go on a logarithmic axis. */
const WIDE = { settings: 16, values: 200 };
const LONG_RUN = 10_000;

/** As a share of an axis. Any nearer, the numbers at two ticks would run together. */
const LEAST_TICK_GAP = 0.1;

/** Past this many, the curves of one line of the parameter study are shown at a time. */
const MOST_CURVES = 8;

/** The study's curves, the most telling first, and the one that is chosen. */
export function useCurve({ results, spec: { run } }: StudyReport) {
  const [wanted, choose] = useState<string>();
  const present = results.flatMap(({ averages }) => Object.keys(averages));
  const kinds = [run.environment, run.algorithm].map((part) =>
    isTable(part) ? `${part.kind}` : "",
  );
  const curves = [...new Set([...inOrder(kinds), ...present])].filter(
    (curve) => present.includes(curve) && !isCompanion(curve),
  );
  return { curves, curve: wanted ?? curves[0] ?? "", choose };
}

function isWide(numbers: readonly number[], factor: number): boolean {
  const [low, high] = extent(numbers);
  return low > 0 && high >= factor * low;
}

function curveAxes(study: StudyReport, curve: string, lines: Line[], ranges: Ranges) {
  const { label, log } = wordingOf(curve);
  const end = peak([1, ...lines.map(({ x }) => x.at(-1) ?? 0)]);
  const means = lines.flatMap(({ y }) => y);
  const hasExploded = lines.some(
    ({ y }) => peak(y) > WIDE.values * Math.max(Math.abs(y[0] ?? 0), 1),
  );
  const ticks = end <= 5 ? { ticks: Array.from({ length: end + 1 }, (_, i) => i) } : {};
  const x: Axis = end >= LONG_RUN ? { range: [1, end], log: true } : { range: [0, end], ...ticks };
  const y: Axis =
    log || hasExploded
      ? { range: decades(means), log: true }
      : { range: ranges.linear(curve, means) };
  return { x: { ...x, label: study.curve_unit }, y: { ...y, label } };
}

function averageAxes(study: StudyReport, curve: string, against: string, lines: Line[]) {
  const values = valuesOf(study, against);
  const log = isWide(values, WIDE.settings);
  const x: Axis = { label: shortName(settingAt(against)), range: extent(values), log };
  const label = `${wordingOf(curve).label}, averaged`;
  const means = lines.flatMap(({ y }) => y);
  const [low, high] = means.length > 0 ? extent(means) : [0, 1];
  const span = [low, high > low ? high : low + (Math.abs(low) || 1)] as const;
  const y: Axis = isWide(means, WIDE.values)
    ? { label, range: decades(means), log: true }
    : { label, range: [mix(span, -0.15), mix(span, 1.15)] };
  const leastRatio = (x.range[1] / x.range[0]) ** LEAST_TICK_GAP;
  const areApart = values.every((value, i) => value >= leastRatio * (values[i - 1] ?? 0));
  return { x: log && areApart && values.length <= 7 ? { ...x, ticks: values } : x, y };
}

/** The mean curves and, if a numerical setting varies, their averages against it. */
export function StudyPlots({ study, curve }: { study: StudyReport; curve: string }) {
  const ranges = useMemo(() => new Ranges(), []);
  ranges.settled = study.status !== "running";
  const [chosen, choose] = useState(0);
  const { band, results } = study;
  const against = sweptSetting(study);
  const swept = against ? averages(study, curve, against) : [];
  const isCrowded = results.length > MOST_CURVES && swept.length > 1;
  const isChosen = (result: StudyResult) =>
    resultName(study, result, against) === swept[chosen]?.label;
  const curves = meanCurves(study, curve, isCrowded ? results.filter(isChosen) : results);

  return (
    <>
      {isCrowded && (
        <label class="buttons quiet">
          Curves for
          <select value={chosen} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
            {swept.map(({ label }, i) => (
              <option key={label} value={i}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      <div class="plots">
        <Figure
          title={`${wordingOf(curve).title.replace(", smoothed", "") || "Curves"}: mean over seeds`}
        >
          <LinesPlot lines={curves} band={band} {...curveAxes(study, curve, curves, ranges)} />
        </Figure>
        {against && (
          <Figure title={`Average over a run, against ${shortName(settingAt(against))}`}>
            <LinesPlot lines={swept} band={band} {...averageAxes(study, curve, against, swept)} />
          </Figure>
        )}
      </div>
    </>
  );
}
