import { api } from "../client/api";
import { useAnswer } from "../client/use-answer";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawAgent, estimateStroke } from "../drawing/marks";
import { boxOf, drawAxes, place, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import type { Point } from "../numbers";
import { overStates, rowOf, stateAxis } from "./parts/line";
import { Placeholder } from "./parts/placeholder";
import type { ViewProps } from "./view";

/** A change smaller than this share of the one at the state does not count as a change. */
const NOTICEABLE = 0.01;

/** What an update at one of a row of states does to the others. */
export function Spread({ run: { id, snapshot, slot }, state }: ViewProps & { state: number }) {
  const hasWeights = snapshot.weights.length > 0;
  const when = Math.floor(4 * Math.log10(snapshot.steps + 1));
  const { answer } = useAnswer(
    hasWeights ? () => api.probe(id, [state]) : undefined,
    `${id} ${when}`,
  );
  if (!answer)
    return <Placeholder text={hasWeights ? "…" : "no updates: it is fitted all at once"} />;
  const changes = rowOf(answer.footprint);
  const moved = changes.filter((change) => Math.abs(change) > NOTICEABLE).length;
  const text = `moves ${moved} of ${changes.length} states`;

  const draw = (sheet: Sheet) => {
    const { em, palette } = sheet;
    const box = boxOf(sheet, { top: 2.1, right: 0.7 });
    const plot = plotIn(box, stateAxis(snapshot), { label: "change", range: [-0.5, 1.5] });
    const color = runColor(palette, slot);
    const line = overStates(plot, snapshot, changes);
    const area: Point[] = [[plot.left, plot.y(0)], ...line, [plot.right, plot.y(0)]];
    drawAxes(sheet, plot);
    sheet.clipped(plot, () => {
      sheet.polygon(area, { color, opacity: 0.2 });
      sheet.line(line, estimateStroke(color));
    });
    drawAgent(sheet, place(plot, state, 1));
    sheet.text(text, [0, 0.75 * em], { align: "left", color, bold: true });
  };
  return <Canvas summary={`One update at state ${state} ${text}.`} draw={draw} />;
}
