import { hasChoices, isIterative, type Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { css, dotColor, runColor } from "../drawing/colors";
import { drawLabels, labelOn } from "../drawing/labels";
import { drawAgent, estimateStroke, ghostStroke, truthStroke } from "../drawing/marks";
import { boxOf, drawAxes, type Plot, place, plotIn } from "../drawing/plot";
import { drawKey } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { counted } from "../format";
import { at, clamp, type Point, type Range, shareOf } from "../numbers";
import { type Returns as Data, useInsight } from "./parts/insight";
import { overStates, rowOf, stateAxis } from "./parts/line";
import { sparingly } from "./parts/moments";
import type { Run, ViewProps } from "./view";

/** The (state, return) pairs that Monte Carlo fits, with the estimate that it makes of them. */
export function Returns({ run, range }: ViewProps & { range: Range }) {
  const { snapshot } = run;
  const moment = isIterative(snapshot) ? snapshot.iterations : sparingly(run, snapshot.episodes);
  const data = useInsight<Data>(run, "returns", moment);
  return (
    <Canvas
      summary={`${run.label} has ${counted(data?.count ?? 0, "return")} to learn from.`}
      draw={(sheet) => draw(sheet, run, data, range)}
    />
  );
}

function draw(sheet: Sheet, run: Run, data: Data | undefined, range: Range): void {
  const { em, palette } = sheet;
  const { snapshot, ghost } = run;
  const box = boxOf(sheet, { top: isIterative(snapshot) ? 2 : 5.5 });
  const plot = plotIn(box, stateAxis(snapshot), { label: "return, value", range });
  const color = runColor(palette, run.slot);
  const truth = overStates(plot, snapshot, rowOf(snapshot.reference?.values ?? snapshot.values));
  const estimate = overStates(plot, snapshot, rowOf(snapshot.values));

  drawAxes(sheet, plot);
  sheet.line(truth, truthStroke(palette));
  if (data && isIterative(snapshot)) drawBuffer(sheet, plot, run, data);
  else if (data) drawDots(sheet, plot, data, () => palette.ink);
  if (!isIterative(snapshot)) drawEpisode(sheet, plot, snapshot);
  const before = ghost && overStates(plot, ghost, rowOf(ghost.values));
  sheet.clipped(plot, () => {
    if (before) sheet.line(before, ghostStroke(color));
    sheet.line(estimate, estimateStroke(color));
  });
  const name = hasChoices(snapshot) ? "optimal value" : "true value";
  const [truthAt, estimateAt] = isIterative(snapshot) ? [0.2, 0.45] : [0.66, 0.84];
  drawLabels(sheet, plot, [
    labelOn(sheet, truth, {
      text: name,
      color: palette.muted,
      share: truthAt,
      side: "above",
      avoid: [estimate],
    }),
    labelOn(sheet, estimate, {
      text: "estimate",
      color,
      share: estimateAt,
      side: "below",
      avoid: [truth],
    }),
    ...(before
      ? [
          labelOn(sheet, before, {
            text: "previous",
            color: palette.muted,
            share: 0.05,
            side: "above",
          }),
        ]
      : []),
  ]);
  const count = counted(data?.count ?? 0, "return");
  const corner: Point = [plot.left + 0.4 * em, plot.y(0.85)];
  sheet.text(count, corner, { align: "left", color: palette.ink, bold: true, halo: true });
}

function drawDots(sheet: Sheet, plot: Plot, data: Data, colorOf: (i: number) => string): void {
  const opacity = clamp(12 / Math.sqrt(data.states.length), [0.55, 0.8]);
  data.states.forEach((state, i) => {
    const point = place(plot, at(state, 0), at(data.returns, i));
    sheet.dot(point, 0.23, { color: colorOf(i), opacity });
  });
}

/** The latest batch is from the latest iteration, however many are held. */
function drawBuffer(sheet: Sheet, plot: Plot, { snapshot, spec }: Run, data: Data): void {
  const span: Range = [1, spec.stop?.iterations ?? 1];
  const dropped = snapshot.iterations - (data.batch.at(-1) ?? 0);
  drawDots(sheet, plot, data, (i) => css(dotColor(shareOf(span, at(data.batch, i) + dropped))));
  const [text, y] = ["made by policy number", plot.top - 1.1 * sheet.em];
  sheet.text(text, [0, y], { align: "left", color: sheet.palette.ink });
  const left = sheet.measure(text);
  const right = Math.min(plot.right, left + 16 * sheet.em);
  drawKey(sheet, { left, right }, y, span, dotColor);
}

/** The episode under way, above the plot, with time running downwards. */
function drawEpisode(sheet: Sheet, plot: Plot, { agent }: Snapshot): void {
  if (!agent) return;
  const { em, palette } = sheet;
  const strip = { ...plot, top: 0.3 * em, bottom: plot.top - 0.5 * em };
  const stride = (strip.bottom - strip.top - 1.2 * em) / Math.max(agent.trail.length, 20);
  const points = [...agent.trail, agent.state].map((state, t): Point => {
    const x = plot.x(clamp(at(state, 0), plot.axes.x.range));
    return [x, strip.top + 0.6 * em + t * stride];
  });
  sheet.rectangle(strip, { color: palette.grid, opacity: 0.4 });
  sheet.text("this episode", [strip.left + 0.4 * em, strip.top + 0.8 * em], { align: "left" });
  sheet.line(points, { color: palette.agent, width: 0.07, opacity: 0.6 });
  for (const point of points) sheet.dot(point, 0.17, { color: palette.agent });
  drawAgent(sheet, at(points, -1));
}
