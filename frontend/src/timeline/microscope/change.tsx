import { scaleLinear } from "d3-scale";
import type { Snapshot } from "../../client/snapshot";
import type { Problem, Update } from "../../client/types";
import { Canvas } from "../../drawing/canvas";
import { runColor, tints } from "../../drawing/colors";
import { drawAgent, estimateStroke } from "../../drawing/marks";
import { boxOf, drawAxes, place, plotIn } from "../../drawing/plot";
import { drawGrid, drawKey } from "../../drawing/raster";
import type { Sheet } from "../../drawing/sheet";
import { rounded } from "../../format";
import { at, extent, numbersIn, peak, type Range, shareOf } from "../../numbers";
import { drawBars } from "../../views/parts/columns";
import { ofAction, overStates, rowOf, stateAxis } from "../../views/parts/line";
import { chartOf, gridOf, onPlane } from "../../views/parts/plane";
import type { Run } from "../../views/view";

interface Props {
  run: Run;
  change: Update["change"];
  /** Draws this action's values, and not the greedy ones. */
  action?: number | undefined;
  /** The state that was updated. */
  state?: number[] | undefined;
}

function valuesOf({ change, action, run }: Props): Snapshot["values"] {
  const table = change.action_values;
  if (!table || action === undefined) return change.values;
  if (run.snapshot.problem.plane.length === 1) return ofAction(table, action);
  return (table as number[][][]).map((column) => ofAction(column, action));
}

export function changeTitle({ actions, dimensions }: Problem, action?: number): string {
  const whose = action === undefined ? "" : ` of “${actions[action]}”`;
  return `The change in every state’s value${whose}${dimensions.length > 2 ? ", in a slice" : ""}`;
}

/** How far an update moved the value of every state, on a scale centred on no change. */
export function Change(props: Props) {
  const values = valuesOf(props);
  const [low, high] = extent(numbersIn(values));
  const reach = peak([-low, high]) || 1;
  const range = extent(scaleLinear([-reach, reach], [0, 1]).nice(6).domain());
  const draw = props.run.snapshot.problem.plane.length > 1 ? drawOverPlane : drawOverLine;
  return (
    <Canvas
      summary={`The changes run from ${rounded(low)} to ${rounded(high)}.`}
      draw={(sheet) => draw(sheet, props, values, range)}
    />
  );
}

function drawOverLine(
  sheet: Sheet,
  { run, state }: Props,
  values: Snapshot["values"],
  range: Range,
) {
  const { snapshot, slot } = run;
  const color = runColor(sheet.palette, slot);
  const plot = plotIn(boxOf(sheet, { left: 4.4 }), stateAxis(snapshot), { label: "change", range });
  drawAxes(sheet, plot);
  if (snapshot.problem.ordered && values.length > 30) {
    sheet.line(overStates(plot, snapshot, rowOf(values)), estimateStroke(color));
  } else {
    drawBars(sheet, plot, rowOf(values), [-0.3, 0.3], { color });
  }
  if (state) drawAgent(sheet, place(plot, at(state, 0), 0));
}

function drawOverPlane(
  sheet: Sheet,
  { run, state }: Props,
  values: Snapshot["values"],
  range: Range,
) {
  const { snapshot } = run;
  const { palette } = sheet;
  const plot = chartOf(sheet, snapshot);
  const [fall, rise] = [tints(palette, runColor(palette, 0)), tints(palette, runColor(palette, 1))];
  const colorOf = (share: number) => (share < 0.5 ? fall : rise)(Math.abs(2 * share - 1));
  drawGrid(sheet, plot, snapshot.axes ?? [], gridOf(values), (value) =>
    colorOf(shareOf(range, value)),
  );
  sheet.outline(plot, { color: palette.muted });
  drawAxes(sheet, plot, { grid: false });
  drawKey(sheet, plot, plot.top - 0.85 * sheet.em, range, colorOf);
  if (state) sheet.dot(place(plot, ...onPlane(snapshot, state)), 0.2, { color: palette.agent });
}
