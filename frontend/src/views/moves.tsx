import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor } from "../drawing/colors";
import { drawAxes, type Plot, place } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { counted, exact } from "../format";
import { at, clamp, type Point } from "../numbers";
import { drawActionKey } from "./parts/action-key";
import { drawArrow } from "./parts/graph";
import { type Moves, useMoves } from "./parts/insight";
import { Placeholder } from "./parts/placeholder";
import { chartOf, onPlane } from "./parts/plane";
import type { ViewProps } from "./view";

/** Some of a batch's transitions as arrows over the plane, with any reward written beside them. */
export function Transitions({ run }: ViewProps) {
  const moves = useMoves(run);
  if (run.snapshot.problem.plane.length < 2) return <Placeholder text="this needs a plane" />;
  const rewards = moves?.rewards ?? [];
  const paid = rewards.filter((reward) => reward !== 0).length;
  return (
    <Canvas
      summary={`${counted(rewards.length, "transition")} are drawn, ${paid} with a reward.`}
      draw={(sheet) => draw(sheet, run.snapshot, moves)}
    />
  );
}

function draw(sheet: Sheet, snapshot: Snapshot, moves: Moves | undefined): void {
  const { palette } = sheet;
  const { problem } = snapshot;
  const plot = chartOf(sheet, snapshot);
  const pointOf = (state: number[]) => place(plot, ...onPlane(snapshot, state));

  sheet.outline(plot, { color: palette.muted });
  drawAxes(sheet, plot, { grid: false });
  drawActionKey(sheet, plot, problem);
  moves?.actions.forEach((action, i) => {
    const line = [at(moves.states, i), at(moves.next_states, i)].map(pointOf);
    const color = actionColor(palette, action, problem.actions.length);
    drawArrow(sheet, line, { color, width: 0.1 }, 0.42);
  });
  if (moves) drawRewards(sheet, plot, moves.rewards, moves.next_states.map(pointOf));
}

/** Leaves out those that would crowd another. */
function drawRewards(sheet: Sheet, plot: Plot, rewards: number[], ends: Point[]): void {
  const { em, palette } = sheet;
  const rim = 0.7 * em;
  const taken: Point[] = [];
  rewards.forEach((reward, i) => {
    const x = clamp(at(ends, i)[0], [plot.left + rim, plot.right - rim]);
    const y = clamp(at(ends, i)[1], [plot.top + rim, plot.bottom - rim]);
    if (reward === 0 || taken.some(([a, b]) => Math.hypot(a - x, b - y) < 2 * em)) return;
    taken.push([x, y]);
    const text = `${reward > 0 ? "+" : ""}${exact(reward)}`;
    sheet.text(text, [x, y], { color: palette.ink, bold: true, halo: true });
  });
}
