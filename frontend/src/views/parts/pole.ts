/** A pole hinged on a cart. */

import type { Snapshot } from "../../client/snapshot";
import { actionColor } from "../../drawing/colors";
import { drawArrowhead, wayOf } from "../../drawing/marks";
import type { Sheet } from "../../drawing/sheet";
import type { Point } from "../../numbers";

/** In ems above the ground. */
export const HINGE_HEIGHT = 1.25;

interface Pose {
  /** Where the cart stands on the ground. */
  foot: Point;
  /** In pixels. */
  length: number;
  /** In radians, clockwise from upright. */
  angle: number;
  /** The angle past which the pole has fallen. */
  lean: number;
}

export function drawPole(sheet: Sheet, { agent, problem }: Snapshot, pose: Pose): void {
  const { em, palette } = sheet;
  const { foot, length, angle, lean } = pose;
  const [x, ground] = foot;
  const hinge: Point = [x, ground - HINGE_HEIGHT * em];
  const tip = (at: number): Point => [x + length * Math.sin(at), hinge[1] - length * Math.cos(at)];

  const fan = Array.from({ length: 41 }, (_, i) => tip(lean * (i / 20 - 1)));
  sheet.polygon([hinge, ...fan], { color: palette.grid, opacity: 0.7 });
  const cart = {
    left: x - 1.3 * em,
    right: x + 1.3 * em,
    top: hinge[1],
    bottom: ground - 0.35 * em,
  };
  sheet.rectangle(cart, { color: palette.muted });
  for (const side of [-0.75, 0.75]) {
    sheet.dot([x + side * em, ground - 0.33 * em], 0.33, { color: palette.ink });
  }
  sheet.line([hinge, tip(angle)], { color: palette.agent, width: 0.42 });
  sheet.dot(hinge, 0.27, { color: palette.ink });

  if (agent?.action == null) return;
  const way = wayOf(agent.action, problem.actions.length);
  const paint = { color: actionColor(palette, agent.action, problem.actions.length) };
  drawArrowhead(sheet, [x + way * 2 * em, ground - 0.8 * em], way, 0.4 * em, paint);
}
