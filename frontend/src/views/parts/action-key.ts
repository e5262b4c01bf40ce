/** Actions, told apart by shape as well as by colour. */

import type { Problem } from "../../client/types";
import { actionColor } from "../../drawing/colors";
import { drawArrowhead, wayOf } from "../../drawing/marks";
import type { Box, Sheet } from "../../drawing/sheet";
import type { Point } from "../../numbers";

/** Actions that push one way or the other. */
const DIRECTED = /left|right|reverse|forward|back/;

/** `turn` is in quarters of a circle, from a diamond. */
function quadrilateral([x, y]: Point, reach: number, turn: number): Point[] {
  const angles = [0, 1, 2, 3].map((corner) => ((corner + turn) * Math.PI) / 2);
  return angles.map((angle) => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)]);
}

/** An arrowhead for an action that pushes, or else a square, a dot or a diamond. `reach` is in pixels. */
export function drawActionMark(
  sheet: Sheet,
  point: Point,
  { actions }: Problem,
  action: number,
  reach: number,
  color: string,
): void {
  const pushes = actions.length <= 3 && DIRECTED.test(actions[action] ?? "");
  if (pushes) drawArrowhead(sheet, point, wayOf(action, actions.length), reach, { color });
  else if (action % 3 === 1) sheet.dot(point, reach / sheet.em, { color });
  else sheet.polygon(quadrilateral(point, 1.2 * reach, action % 3 === 0 ? 0.5 : 0), { color });
}

/** The actions' names in a row above a box, made smaller if they would not fit. */
export function drawActionKey(sheet: Sheet, box: Box, problem: Problem): void {
  const { palette } = sheet;
  const { actions } = problem;
  const y = box.top - 0.85 * sheet.em;
  const widthOf = (name: string) => sheet.measure(name) + 1.5 * sheet.em;
  const total = actions.reduce((sum, name) => sum + widthOf(name), 0);
  const size = Math.min(box.right / total, 1);
  const em = size * sheet.em;
  let x = box.right + 0.6 * em - size * total;
  actions.forEach((name, action) => {
    const color = actionColor(palette, action, actions.length);
    drawActionMark(sheet, [x + 0.35 * em, y], problem, action, 0.35 * em, color);
    sheet.text(name, [x + 0.9 * em, y], { align: "left", color: palette.ink, size });
    x += size * widthOf(name);
  });
}
