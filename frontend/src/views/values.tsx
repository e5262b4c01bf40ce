import { hasEnded } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawLabels, type Label, labelOn } from "../drawing/labels";
import { drawAgent, estimateStroke, ghostStroke, limitStroke, truthStroke } from "../drawing/marks";
import { boxOf, drawAxes, type Plot, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { rounded } from "../format";
import { at, extent, type Point, peak, type Range } from "../numbers";
import { overStates, rowOf, stateAxis } from "./parts/line";
import type { Run, ViewProps } from "./view";

const TRAIL_STEPS = 12;

/** A run's estimate over a row of states, before the truth, its limit and μ. */
export function Values({ run, range }: ViewProps & { range: Range }) {
  const span = extent(rowOf(run.snapshot.values)).map(rounded).join(" to ");
  return (
    <Canvas
      summary={`${run.label}’s estimates run from ${span}, drawn over the true values.`}
      draw={(sheet) => draw(sheet, run, range)}
    />
  );
}

function draw(sheet: Sheet, { snapshot, ghost, slot }: Run, range: Range): void {
  const { palette } = sheet;
  const { reference, agent } = snapshot;
  const plot = plotIn(boxOf(sheet), stateAxis(snapshot), { label: "value", range });
  const color = runColor(palette, slot);
  const labels: Label[] = [];

  const name = (line: Point[], label: Parameters<typeof labelOn>[2]) =>
    labels.push(labelOn(sheet, line, label));

  drawAxes(sheet, plot);
  sheet.clipped(plot, () => {
    if (reference?.distribution) {
      const outline = drawDistribution(sheet, plot, rowOf(reference.distribution));
      name(outline, { text: "μ: visits", color: palette.muted, share: 0.85, side: "above" });
    }
    if (reference?.values) {
      const truth = overStates(plot, rowOf(reference.values));
      sheet.line(truth, truthStroke(palette));
      name(truth, { text: "true value", color: palette.muted, share: 0.74, side: "above" });
    }
    if (ghost) sheet.line(overStates(plot, rowOf(ghost.values)), ghostStroke(color));
    if (reference?.limit_values) {
      const limit = overStates(plot, rowOf(reference.limit_values));
      sheet.line(limit, limitStroke(palette.ink));
      name(limit, { text: "limit", color: palette.ink, share: 0.1, side: "above" });
    }
    const estimate = overStates(plot, rowOf(snapshot.values));
    sheet.line(estimate, estimateStroke(color));
    name(estimate, { text: "estimate", color, share: 0.86, side: "below" });
  });
  const { start } = snapshot.problem.scenery;
  if (typeof start === "number") {
    sheet.text("start", [plot.x(start) - 0.3 * sheet.em, plot.top + 0.7 * sheet.em], {
      align: "right",
    });
  }
  drawLabels(sheet, plot, labels);
  if (agent && !hasEnded(snapshot)) drawWalker(sheet, plot, [...agent.trail, agent.state]);
}

/** Shades μ, on a scale of its own that fits its peak, and returns its upper edge. */
function drawDistribution(sheet: Sheet, plot: Plot, distribution: number[]): Point[] {
  const scaled = plotIn(plot, plot.axes.x, { range: [0, peak(distribution)] });
  const edge = overStates(scaled, distribution);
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
