import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor } from "../drawing/colors";
import { drawCross } from "../drawing/marks";
import { boxOf, drawAxes, plotIn } from "../drawing/plot";
import type { Box, Sheet } from "../drawing/sheet";
import { drawActionKey, drawActionMark } from "./parts/action-key";
import { mistakesOf, rowOf, slotAxis, stateAxis } from "./parts/line";
import type { ViewProps } from "./view";

interface Options {
  /** Adds a state axis and a key, for a strip that does not stand under another picture. */
  large?: boolean;
}

/** The greedy action in each state above the optimal one, with a cross at each mistake. */
export function PolicyStrip({ run: { snapshot }, large = false }: ViewProps & Options) {
  const mistakes = mistakesOf(rowOf(snapshot.policy ?? []), snapshot);
  const judged = mistakes.length > 0 ? `wrong in states ${mistakes.join(", ")}` : "optimal";
  const verdict = snapshot.reference?.optimal ? judged : "shown for each state";
  return (
    <Canvas
      summary={`The greedy policy is ${verdict}.`}
      draw={(sheet) =>
        draw(
          sheet,
          large ? drawFrame(sheet, snapshot) : boxOf(sheet, { top: 0.1, bottom: 0.1 }),
          snapshot,
          mistakes,
        )
      }
    />
  );
}

/** Draws the axis and the key, and returns the box between them. */
function drawFrame(sheet: Sheet, snapshot: Snapshot): Box {
  const spare = Math.max(sheet.height / sheet.em - 11, 0) / 2;
  const box = boxOf(sheet, { top: 1.8 + spare, bottom: 2.9 + spare });
  const axis = { ...box, bottom: box.bottom + 0.3 * sheet.em };
  drawAxes(sheet, plotIn(axis, stateAxis(snapshot), { range: [0, 1], ticks: [] }));
  drawActionKey(sheet, box, snapshot.problem);
  return box;
}

function draw(sheet: Sheet, box: Box, snapshot: Snapshot, mistakes: number[]): void {
  const policy = rowOf(snapshot.policy ?? []);
  const optimal = snapshot.reference?.optimal ?? [];
  const { em, palette } = sheet;
  const count = snapshot.problem.actions.length;
  const plot = plotIn(box, slotAxis(policy.length, "state"), {
    range: [optimal.length > 0 ? 2.7 : 1, 0],
  });
  const width = plot.x(1) - plot.x(0);
  const isRoomy = width > 0.3 * em;
  const half = isRoomy ? 0.46 * width : 0.5 * width + 0.3;

  /** One row of cells. A state with several actions shares its cell among them. */
  const drawRow = (name: string, from: number, choices: number[][]) => {
    sheet.text(name, [plot.left - 0.3 * em, plot.y(from + 0.5)], { align: "right", size: 0.92 });
    choices.forEach((actions, i) => {
      const x = plot.x(i + 1);
      actions.forEach((action, k) => {
        const top = plot.y(from + k / actions.length);
        const bottom = plot.y(from + (k + 1) / actions.length);
        const cell = { left: x - half, right: x + half, top, bottom };
        sheet.rectangle(cell, { color: actionColor(palette, action, count) });
        if (!isRoomy) return;
        const reach = Math.min(0.27 * width, 0.35 * em);
        drawActionMark(
          sheet,
          [x, (top + bottom) / 2],
          snapshot.problem,
          action,
          reach,
          palette.paper,
        );
      });
    });
  };

  drawRow(
    "learned",
    0,
    policy.map((action) => [action]),
  );
  if (optimal.length === 0) return;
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
