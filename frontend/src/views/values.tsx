import { hasEnded } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawLabels, type Label } from "../drawing/labels";
import { drawAgent, estimateStroke, ghostStroke, limitStroke, truthStroke } from "../drawing/marks";
import { boxOf, drawAxes, type Plot, place, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { rounded } from "../format";
import { at, extent, type Point, peak, type Range } from "../numbers";
import { overStates, rowOf, stateAxis } from "./parts/line";
import type { Run, ViewProps } from "./view";

const TRAIL_STEPS = 12;

/** A run's estimate over a row of states, before the truth, its limit and μ. */
export function Values({ run, range }: ViewProps & { range: Range }) {
  const span = extent(rowOf(run.snapshot)).map(rounded).join(" to ");
  return (
    <Canvas
      summary={`${run.label}’s estimates run from ${span}, drawn over the true values.`}
      draw={(sheet) => draw(sheet, run, range)}
    />
  );
}

function draw(sheet: Sheet, { snapshot, ghost, slot }: Run, range: Range): void {
  const { em, palette } = sheet;
  const { reference, agent } = snapshot;
  const plot = plotIn(boxOf(sheet), stateAxis(snapshot), { label: "value", range });
  const color = runColor(palette, slot);
  const labels: Label[] = [];

  /** Notes a label `rise` ems above a line, `share` of the way along it. */
  const name = (line: Point[], text: string, color: string, share: number, rise: number) => {
    const [x, y] = at(line, Math.floor(share * line.length));
    labels.push({ text, color, at: [x, y - rise * em] });
  };

  drawAxes(sheet, plot);
  sheet.clipped(plot, () => {
    if (reference?.distribution) {
      const outline = drawDistribution(sheet, plot, reference.distribution);
      name(outline, "μ: share of visits", palette.muted, 0.78, 1.3);
    }
    if (reference) {
      const truth = overStates(plot, rowOf(reference));
      sheet.line(truth, truthStroke(palette));
      name(truth, "true value", palette.muted, 0.76, 3);
    }
    if (ghost) sheet.line(overStates(plot, rowOf(ghost)), ghostStroke(color));
    if (reference?.limit_values) {
      const limit = overStates(plot, rowOf({ values: reference.limit_values }));
      sheet.line(limit, limitStroke(palette.ink));
      name(limit, "limit", palette.ink, 0.13, 1.1);
    }
    const estimate = overStates(plot, rowOf(snapshot));
    sheet.line(estimate, estimateStroke(color));
    name(estimate, "estimate", color, 0.83, -1.9);
  });
  drawLabels(sheet, plot, labels);
  if (agent && !hasEnded(snapshot)) drawWalker(sheet, plot, [...agent.trail, agent.state]);
}

/** Shades μ, on a scale of its own that fits its peak, and returns its upper edge. */
function drawDistribution(sheet: Sheet, plot: Plot, distribution: number[]): Point[] {
  const scaled = plotIn(plot, plot.axes.x, { range: [0, peak(distribution)] });
  const edge = overStates(scaled, distribution);
  const area: Point[] = [[plot.left, plot.bottom], ...edge, [plot.right, plot.bottom]];
  sheet.polygon(area, { color: sheet.palette.truth, opacity: 0.55 });
  return edge;
}

function drawWalker(sheet: Sheet, plot: Plot, trail: number[][]): void {
  const floor = plot.axes.y.range[0];
  const points = trail.slice(-TRAIL_STEPS).map((state) => place(plot, at(state, 0), floor));
  points.forEach((point, i) => {
    sheet.dot(point, 0.2, { color: sheet.palette.agent, opacity: (0.7 * i) / points.length });
  });
  drawAgent(sheet, at(points, -1));
}
