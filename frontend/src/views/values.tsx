import { hasChoices, hasEnded, type Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawLabels, labelOn } from "../drawing/labels";
import {
  bestStroke,
  drawAgent,
  estimateStroke,
  ghostStroke,
  limitStroke,
  truthStroke,
} from "../drawing/marks";
import { boxOf, drawAxes, type Plot, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { spanInWords } from "../format";
import { at, isFlat, type Point, peak, type Range } from "../numbers";
import { overStates, rowOf, stateAxis } from "./parts/line";
import type { Run, ViewProps } from "./view";

const TRAIL_STEPS = 12;

interface Options {
  range: Range;
  /** Adds the best fit that the features allow. */
  best?: boolean;
  /** Adds the best fit when all states count alike. */
  uniform?: boolean;
  /** Shows the last run, before the truth of the first. */
  against?: boolean;
}

/** A run's estimate over a row of states, before the truth, its limit and μ. */
export function Values({ run: first, runs, ...options }: ViewProps & Options) {
  const run = options.against ? judgedBy(first, at(runs, -1)) : first;
  const span = spanInWords(rowOf(run.snapshot.values));
  return (
    <Canvas
      summary={`${run.label}’s estimates run from ${span}.`}
      draw={(sheet) => draw(sheet, run, options)}
    />
  );
}

function judgedBy(judge: Run, run: Run): Run {
  const values = judge.snapshot.reference?.values ?? null;
  return {
    ...run,
    snapshot: { ...run.snapshot, reference: { ...run.snapshot.reference, values } },
  };
}

function draw(sheet: Sheet, { snapshot, ghost, slot }: Run, options: Options): void {
  const { range, best, uniform, against } = options;
  const { palette } = sheet;
  const { reference, agent } = snapshot;
  const plot = plotIn(boxOf(sheet), stateAxis(snapshot), { label: "value", range });
  const color = runColor(palette, slot);
  const named: [Point[], Parameters<typeof labelOn>[2]][] = [];
  const name = (...entry: (typeof named)[number]) => named.push(entry);

  drawAxes(sheet, plot);
  sheet.clipped(plot, () => {
    if (reference?.distribution && !isFlat(rowOf(reference.distribution))) {
      const outline = drawDistribution(sheet, plot, snapshot, rowOf(reference.distribution));
      name(outline, { text: "μ: visits", color: palette.muted, share: 0.85, side: "above" });
    }
    if (reference?.values) {
      const truth = overStates(plot, snapshot, rowOf(reference.values));
      sheet.line(truth, truthStroke(palette));
      name(truth, {
        text: hasChoices(snapshot) ? "optimal value" : "true value",
        color: palette.muted,
        share: against ? 0.64 : 0.74,
        side: against ? "below" : "above",
      });
    }
    if (ghost) sheet.line(overStates(plot, ghost, rowOf(ghost.values)), ghostStroke(color));
    const isLimitBest = best && limitIsBest(snapshot);
    if (best && reference?.best_values && !isLimitBest) {
      const fit = overStates(plot, snapshot, rowOf(reference.best_values));
      sheet.line(fit, bestStroke(palette));
      name(fit, { text: "best fit", color: palette.muted, share: 0.3, side: "below" });
    }
    if (uniform && reference?.uniform_values) {
      const fit = overStates(plot, snapshot, rowOf(reference.uniform_values));
      sheet.line(fit, bestStroke(palette));
      name(fit, {
        text: "uniform fit",
        color: palette.muted,
        share: 0.42,
        side: "below",
      });
    }
    if (reference?.limit_values) {
      const limit = overStates(plot, snapshot, rowOf(reference.limit_values));
      sheet.line(limit, limitStroke(palette.ink));
      name(limit, {
        text: isLimitBest && sheet.width > 26 * sheet.em ? "limit = best fit" : "limit",
        color: palette.ink,
        share: 0.1,
        side: "above",
      });
    }
    const estimate = overStates(plot, snapshot, rowOf(snapshot.values));
    sheet.line(estimate, estimateStroke(color));
    name(estimate, { text: "estimate", color, share: 0.86, side: "below" });
  });
  const { start } = snapshot.problem.scenery;
  if (typeof start === "number") {
    sheet.text("start", [plot.x(start) - 0.3 * sheet.em, plot.top + 0.7 * sheet.em], {
      align: "right",
    });
  }
  const labels = named.map(([line, label]) => {
    const avoid = named.map(([other]) => other).filter((other) => other !== line);
    return labelOn(sheet, line, { ...label, avoid });
  });
  drawLabels(sheet, plot, labels);
  if (agent && !hasEnded(snapshot)) drawWalker(sheet, plot, [...agent.trail, agent.state]);
}

function limitIsBest({ reference }: Snapshot): boolean {
  const { best_error, limit_error } = reference ?? {};
  return (
    best_error != null &&
    limit_error != null &&
    limit_error - best_error <= 1e-6 * (best_error + 1e-3)
  );
}

/** Shades μ, on a scale of its own that keeps it low, and returns its upper edge. */
function drawDistribution(
  sheet: Sheet,
  plot: Plot,
  snapshot: Snapshot,
  distribution: number[],
): Point[] {
  const top = Math.max(peak(distribution), 6 / distribution.length);
  const scaled = plotIn(plot, plot.axes.x, { range: [0, top] });
  const edge = overStates(scaled, snapshot, distribution);
  const area: Point[] = [[plot.left, plot.bottom], ...edge, [plot.right, plot.bottom]];
  sheet.polygon(area, { color: sheet.palette.truth, opacity: 0.5 });
  sheet.line(edge, { color: sheet.palette.truth, width: 0.09 });
  return edge;
}

function drawWalker(sheet: Sheet, plot: Plot, trail: number[][]): void {
  const y = plot.bottom - 0.55 * sheet.em;
  const points = trail.slice(-TRAIL_STEPS).map((state): Point => [plot.x(at(state, 0)), y]);
  points.forEach((point, i) => {
    sheet.dot(point, 0.2, { color: sheet.palette.agent, opacity: (0.7 * i) / points.length });
  });
  drawAgent(sheet, at(points, -1));
}
