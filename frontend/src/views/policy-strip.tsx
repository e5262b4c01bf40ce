import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor } from "../drawing/colors";
import { drawArrowhead, drawCross, wayOf } from "../drawing/marks";
import { boxOf, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { mistakesOf, rowOf, stateAxis } from "./parts/line";
import type { ViewProps } from "./view";

/** The greedy action in each state above the optimal one, with a cross at each mistake. */
export function PolicyStrip({ run: { snapshot } }: ViewProps) {
  const policy = rowOf(snapshot.policy ?? []);
  const mistakes = mistakesOf(policy, snapshot);
  const verdict = mistakes.length > 0 ? `wrong in states ${mistakes.join(", ")}` : "optimal";
  return (
    <Canvas
      summary={`The greedy policy is ${verdict}.`}
      draw={(sheet) => draw(sheet, snapshot, policy, mistakes)}
    />
  );
}

function draw(sheet: Sheet, snapshot: Snapshot, policy: number[], mistakes: number[]): void {
  const { em, palette } = sheet;
  const count = snapshot.problem.actions.length;
  const box = boxOf(sheet, { top: 0.1, bottom: 0.1 });
  const plot = plotIn(box, stateAxis(snapshot), { range: [2.7, 0] });
  const width = plot.x(1) - plot.x(0);

  /** One row of cells. A state with several actions shares its cell among them. */
  const drawRow = (name: string, from: number, choices: number[][]) => {
    sheet.text(name, [plot.left - 0.3 * em, plot.y(from + 0.5)], { align: "right", size: 0.92 });
    choices.forEach((actions, i) => {
      const x = plot.x(i + 1);
      actions.forEach((action, k) => {
        const top = plot.y(from + k / actions.length);
        const bottom = plot.y(from + (k + 1) / actions.length);
        const cell = { left: x - 0.46 * width, right: x + 0.46 * width, top, bottom };
        sheet.rectangle(cell, { color: actionColor(palette, action, count) });
        const paint = { color: palette.paper };
        drawArrowhead(sheet, [x, (top + bottom) / 2], wayOf(action, count), 0.27 * width, paint);
      });
    });
  };

  const optimal = snapshot.reference?.optimal ?? [];
  drawRow(
    "learned",
    0,
    policy.map((action) => [action]),
  );
  drawRow(
    "optimal",
    1.7,
    optimal.map((flags) => flags.flatMap((isOptimal, action) => (isOptimal ? action : []))),
  );
  for (const state of mistakes) {
    drawCross(sheet, [plot.x(state), plot.y(1.35)], Math.min(0.3 * width, 0.25 * em));
  }
  if (mistakes.length > 0) {
    const lettering = { align: "right", size: 0.92, color: palette.agent } as const;
    sheet.text("wrong", [plot.left - 0.3 * em, plot.y(1.35)], lettering);
  }
}
