import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor } from "../drawing/colors";
import { drawLabels, type Label, labelOn } from "../drawing/labels";
import { estimateStroke, truthStroke } from "../drawing/marks";
import { boxOf, drawAxes, type Plot, plotIn, upright } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { rounded, spanInWords } from "../format";
import { extent, isFlat, numbersIn, type Range } from "../numbers";
import { ofAction, overStates, stateAxis } from "./parts/line";
import type { ViewProps } from "./view";

const MOST_FEATURES = 24;

/** Each action's values over a row of states, before the optimal ones. */
export function ActionValues({ run: { snapshot }, range }: ViewProps & { range: Range }) {
  const span = spanInWords(numbersIn(snapshot.action_values ?? []));
  const error = snapshot.metrics.sup_error;
  return (
    <Canvas
      summary={`Q runs from ${span}${error === undefined ? "" : `, within ${rounded(error)} of Q*`}.`}
      draw={(sheet) => draw(sheet, snapshot, range)}
    />
  );
}

function draw(sheet: Sheet, snapshot: Snapshot, range: Range): void {
  const { em, palette } = sheet;
  const { problem, reference } = snapshot;
  const plot = plotIn(boxOf(sheet), stateAxis(snapshot), { label: "action value", range });
  const colorOf = (action: number) => actionColor(palette, action, problem.actions.length);
  const labels: Label[] = [];

  drawAxes(sheet, plot);
  labels.push(...drawBasis(sheet, plot, snapshot));
  for (const goal of (problem.scenery.goals ?? []) as number[]) {
    sheet.line(upright({ ...plot, top: plot.top + em }, plot.x(goal)), { color: palette.truth });
    labels.push({ text: "reward", color: palette.muted, at: [plot.x(goal), plot.top] });
  }
  sheet.clipped(plot, () => {
    problem.actions.forEach((action, a) => {
      if (!reference?.action_values) return;
      const line = overStates(plot, snapshot, ofAction(reference.action_values, a));
      sheet.line(line, { ...truthStroke(palette), color: colorOf(a), opacity: 0.38 });
      const label = { text: `Q* ${action}`, color: palette.muted, share: a === 0 ? 0.95 : 0.66 };
      labels.push(labelOn(sheet, line, { ...label, side: "above" }));
    });
    problem.actions.forEach((action, a) => {
      const line = overStates(plot, snapshot, ofAction(snapshot.action_values, a));
      sheet.line(line, estimateStroke(colorOf(a)));
      const label = { text: `Q ${action}`, color: colorOf(a), share: a === 0 ? 0.12 : 0.3 };
      labels.push(labelOn(sheet, line, { ...label, side: "below" }));
    });
  });
  drawLabels(sheet, plot, labels);
}

/** The features, small, along the foot of the plot, unless they are too many to tell apart. */
function drawBasis(sheet: Sheet, plot: Plot, snapshot: Snapshot): Label[] {
  const bumps = (snapshot.problem.basis ?? []).filter((feature) => !isFlat(feature));
  if (bumps.length === 0 || bumps.length > MOST_FEATURES) return [];
  const top = plot.bottom - 1.3 * sheet.em;
  const foot = plotIn({ ...plot, top }, plot.axes.x, { range: extent([0, ...numbersIn(bumps)]) });
  const lines = bumps.map((feature) => overStates(foot, snapshot, feature));
  sheet.lines(lines, { color: sheet.palette.truth });
  const at = [(plot.left + plot.right) / 2, top - 0.5 * sheet.em] as const;
  return [{ text: "features", color: sheet.palette.muted, at }];
}
