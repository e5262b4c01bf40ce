import { hasChoices, type Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor, runColor } from "../drawing/colors";
import { drawLineKey, type KeyEntry } from "../drawing/labels";
import { limitStroke, truthStroke } from "../drawing/marks";
import { boxOf, drawAxes, type Plot, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { spanInWords } from "../format";
import { mix, type Range } from "../numbers";
import { drawActionKey } from "./parts/action-key";
import { drawBars, drawLevels, type Lane } from "./parts/columns";
import { ofAction, rowOf, stateAxis } from "./parts/line";
import type { Run, ViewProps } from "./view";

const LANE: Lane = [-0.3, 0.3];

/** The values of states that have no order, as bars before the exact answers. */
export function Bars({ run, range }: ViewProps & { range: Range }) {
  const { snapshot } = run;
  const span = spanInWords(rowOf(snapshot.values));
  const label = hasChoices(snapshot) ? "action value" : "value";

  const draw = (sheet: Sheet) => {
    const plot = plotIn(boxOf(sheet, { top: 1.8 }), stateAxis(snapshot), { label, range });
    drawAxes(sheet, plot);
    if (hasChoices(snapshot)) drawActionValues(sheet, plot, snapshot);
    else drawValues(sheet, plot, run);
  };
  return <Canvas summary={`${run.label}’s estimates run from ${span}, as bars.`} draw={draw} />;
}

function drawValues(sheet: Sheet, plot: Plot, { snapshot, slot }: Run): void {
  const { palette } = sheet;
  const { values, limit_values } = snapshot.reference ?? {};
  const key: KeyEntry[] = [];
  if (values) {
    drawLevels(sheet, plot, rowOf(values), LANE, truthStroke(palette));
    key.push({ text: "true value", stroke: truthStroke(palette) });
  }
  drawBars(sheet, plot, rowOf(snapshot.values), LANE, { color: runColor(palette, slot) });
  if (limit_values) {
    drawLevels(sheet, plot, rowOf(limit_values), LANE, limitStroke(palette.ink));
    key.push({ text: "limit", stroke: limitStroke(palette.ink) });
  }
  drawLineKey(sheet, [plot.right, plot.top - 0.95 * sheet.em], key);
}

function drawActionValues(sheet: Sheet, plot: Plot, snapshot: Snapshot): void {
  const { em, palette } = sheet;
  const { problem, reference } = snapshot;
  const count = problem.actions.length;
  const optimal = reference?.action_values;
  const stroke = truthStroke(palette);
  problem.actions.forEach((_, a) => {
    const edge = (share: number) => mix([-0.42, 0.42], (a + share) / count);
    const lane: Lane = [edge(0.18), edge(0.82)];
    if (optimal) drawLevels(sheet, plot, ofAction(optimal, a), lane, stroke);
    const paint = { color: actionColor(palette, a, count) };
    drawBars(sheet, plot, ofAction(snapshot.action_values, a), lane, paint);
  });
  if (optimal) drawLineKey(sheet, [plot.right, plot.top - 0.85 * em], [{ text: "Q*", stroke }]);
  drawActionKey(sheet, { ...plot, right: plot.right - (optimal ? 4 * em : 0) }, problem);
}
