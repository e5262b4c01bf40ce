import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor, rgbOf } from "../drawing/colors";
import { drawAgent, drawArrowhead, wayOf } from "../drawing/marks";
import { boxOf, drawAxes, type Plot, place, plotIn } from "../drawing/plot";
import { drawGrid } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { at } from "../numbers";
import { axisOf, gridOf, pointOf } from "./parts/plane";
import type { ViewProps } from "./view";

/** Stands for a state in which no action is preferred, such as one not yet reached. */
const UNDECIDED = -1;

/** The greedy action across a two-dimensional space, with the agent's trail. */
export function PolicyMap({ run: { snapshot } }: ViewProps) {
  const choices = choicesOf(snapshot);
  const cells = choices.flat();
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
  return (action_values as number[][][]).map((column, i) =>
    column.map((q, j) =>
      q.every((value) => value === q[0]) ? UNDECIDED : at(at(gridOf(policy), i), j),
    ),
  );
}

function draw(sheet: Sheet, snapshot: Snapshot, choices: number[][]): void {
  const { palette } = sheet;
  const { problem, agent } = snapshot;
  const box = boxOf(sheet, { left: 3.7, top: 1.6, right: 0.7 });
  const plot = plotIn(box, axisOf(snapshot, 0), axisOf(snapshot, 1));
  const colors = problem.actions.map((_, a, all) => rgbOf(actionColor(palette, a, all.length)));
  const blank = rgbOf(palette.paper);

  drawGrid(sheet, plot, snapshot.axes ?? [], choices, (action) => colors[action] ?? blank);
  sheet.outline(plot, { color: palette.muted });
  drawAxes(sheet, plot, { grid: false });
  drawActionKey(sheet, plot, problem.actions);
  if (!agent) return;
  const trail = agent.trail.map((state) => place(plot, ...pointOf(state)));
  sheet.line(trail, { color: palette.paper, width: 0.26 });
  sheet.line(trail, { color: palette.agent, width: 0.13 });
  drawAgent(sheet, place(plot, ...pointOf(agent.state)));
}

function drawActionKey(sheet: Sheet, plot: Plot, actions: string[]): void {
  const { em, palette } = sheet;
  const y = plot.top - 0.85 * em;
  const widthOf = (name: string) => sheet.measure(name) + 1.5 * em;
  let x = plot.right + 0.6 * em - actions.reduce((sum, name) => sum + widthOf(name), 0);
  actions.forEach((name, action) => {
    const paint = { color: actionColor(palette, action, actions.length) };
    const way = wayOf(action, actions.length);
    if (way === 0) sheet.dot([x + 0.35 * em, y], 0.35, paint);
    else drawArrowhead(sheet, [x + 0.35 * em, y], way, 0.35 * em, paint);
    sheet.text(name, [x + 0.9 * em, y], { align: "left", color: palette.ink });
    x += widthOf(name);
  });
}
