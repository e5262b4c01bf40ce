import { hasEnded, isIterative, type Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawLineKey, type KeyEntry } from "../drawing/labels";
import { drawAgent, estimateStroke, ghostStroke, limitStroke, truthStroke } from "../drawing/marks";
import { boxOf, drawAxes, level, type Plot, place, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { brief } from "../format";
import { at, extent, type Range } from "../numbers";
import { type Returns, useInsight } from "./parts/insight";
import { overStates, rowOf, stateAxis } from "./parts/line";
import type { Run, ViewProps } from "./view";

interface Options {
  range: Range;
  /** Draws the data of a batch method. */
  samples?: boolean;
  /** Draws where each binary feature is on. */
  fields?: boolean;
  /** Draws where the first run is heading. */
  limit?: boolean;
}

/** One or more estimates of a function of one variable, and how far the first is from it. */
export function Fit({ run, runs, ...options }: ViewProps & Options) {
  const batch = options.samples ? runs.find(({ snapshot }) => isIterative(snapshot)) : undefined;
  const data = useInsight<Returns>(batch, "returns", batch?.snapshot.steps);
  const errors = runs.map(({ label, snapshot }) => `${label}: RMS error ${errorOf(snapshot)}.`);
  return <Canvas summary={errors.join(" ")} draw={(sheet) => draw(sheet, runs, data, options)} />;
}

function errorOf({ metrics }: Snapshot): string {
  return metrics.rms_error === undefined ? "unknown" : brief(metrics.rms_error);
}

function draw(sheet: Sheet, runs: Run[], data: Returns | undefined, options: Options): void {
  const { em, palette } = sheet;
  const { snapshot, spec, ghost, slot } = at(runs, 0);
  const { reference, agent } = snapshot;
  const box = boxOf(sheet, { top: 2.1, right: 0.7 });
  const named = spec.environment.kind === "target" && { label: "state" };
  const plot = plotIn(
    box,
    { ...stateAxis(snapshot), ...named },
    { label: "value", range: options.range },
  );
  const lineOf = (values: Snapshot["values"], of = snapshot) => overStates(plot, of, rowOf(values));
  const key: KeyEntry[] = [{ text: "truth", stroke: truthStroke(palette) }];

  drawAxes(sheet, plot);
  sheet.clipped(plot, () => {
    if (options.fields) drawFields(sheet, plot, snapshot, runColor(palette, slot));
    if (reference?.values) sheet.line(lineOf(reference.values), truthStroke(palette));
    if (ghost && runs.length === 1) {
      sheet.line(lineOf(ghost.values, ghost), ghostStroke(runColor(palette, slot)));
      const hasRoom = sheet.width > (options.limit ? 25 : 20) * em;
      if (hasRoom) key.push({ text: "previous", stroke: ghostStroke(runColor(palette, slot)) });
    }
    if (options.limit && reference?.limit_values) {
      sheet.line(lineOf(reference.limit_values), limitStroke(palette.ink));
      key.push({ text: "limit", stroke: limitStroke(palette.ink) });
    }
    const paint = { color: palette.ink, opacity: data && data.count > 100 ? 0.25 : 0.8 };
    data?.states.forEach((state, i) => {
      sheet.dot(
        place(plot, at(state, 0), at(data.returns, i)),
        data.count > 30 ? 0.2 : 0.28,
        paint,
      );
    });
    for (const run of runs) {
      const stroke = estimateStroke(runColor(palette, run.slot));
      sheet.line(lineOf(run.snapshot.values, run.snapshot), stroke);
      if (runs.length > 1) key.push({ text: run.label, stroke });
    }
  });
  if (agent && snapshot.problem.states && !hasEnded(snapshot)) {
    drawAgent(sheet, [plot.x(at(agent.state, 0)), plot.bottom - 0.55 * em]);
  }

  const y = 0.75 * em;
  drawLineKey(sheet, [plot.right, y], key);
  if (runs.length > 1) return;
  const lettering = { align: "left", color: runColor(palette, slot), bold: true } as const;
  sheet.text(`RMS error ${errorOf(snapshot)}`, [0, y], lettering);
}

/** A few neighbouring features from the middle, each as the stretch where it is on. */
function drawFields(sheet: Sheet, plot: Plot, { problem, axes }: Snapshot, color: string): void {
  const basis = problem.basis ?? [];
  const middle = Math.floor(basis.length / 2);
  basis.slice(middle - 2, middle + 2).forEach((feature, k) => {
    const [low, high] = extent((axes?.[0] ?? []).filter((_, i) => at(feature, i) > 0));
    const y = plot.bottom - (0.5 + 0.4 * k) * sheet.em;
    sheet.line(level({ left: plot.x(low), right: plot.x(high) }, y), { color, width: 0.16 });
  });
}
