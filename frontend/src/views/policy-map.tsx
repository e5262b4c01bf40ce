import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor, rgbOf } from "../drawing/colors";
import { drawAgent } from "../drawing/marks";
import { drawAxes, place } from "../drawing/plot";
import { drawGrid } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { at, numbersIn } from "../numbers";
import { drawActionKey } from "./parts/action-key";
import { chartOf, gridOf, onPlane } from "./parts/plane";
import type { ViewProps } from "./view";

/** Stands for a state in which no action is preferred, such as one not yet reached. */
const UNDECIDED = -1;

/** The greedy action across a two-dimensional space, with the agent's trail. */
export function PolicyMap({ run: { snapshot } }: ViewProps) {
  const choices = choicesOf(snapshot);
  const cells = numbersIn(choices);
  const shares = snapshot.problem.actions.map((name, action) => {
    const share = cells.filter((choice) => choice === action).length / cells.length;
    return `${name} in ${Math.round(100 * share)}%`;
  });
  return (
    <Canvas
      summary={`The greedy action is ${shares.join(", ")} of the states.`}
      draw={(sheet) => draw(sheet, snapshot, choices)}
    />
  );
}

function choicesOf({ policy = [], action_values }: Snapshot): number[][] {
  return (action_values as number[][][]).map((column, i) => {
    const greedy = at(gridOf(policy), i);
    return column.map((q, j) =>
      q.every((value) => value === q[0]) ? UNDECIDED : (greedy[j] ?? 0),
    );
  });
}

function draw(sheet: Sheet, snapshot: Snapshot, choices: number[][]): void {
  const { palette } = sheet;
  const { problem, agent } = snapshot;
  const plot = chartOf(sheet, snapshot);
  const colors = problem.actions.map((_, a, all) => rgbOf(actionColor(palette, a, all.length)));
  const blank = rgbOf(palette.paper);

  drawGrid(sheet, plot, snapshot.axes ?? [], choices, (action) => colors[action] ?? blank);
  sheet.outline(plot, { color: palette.muted });
  drawAxes(sheet, plot, { grid: false });
  drawActionKey(sheet, plot, problem);
  if (!agent) return;
  const trail = agent.trail.map((state) => place(plot, ...onPlane(snapshot, state)));
  sheet.line(trail, { color: palette.paper, width: 0.26 });
  sheet.line(trail, { color: palette.agent, width: 0.13 });
  drawAgent(sheet, place(plot, ...onPlane(snapshot, agent.state)));
}
