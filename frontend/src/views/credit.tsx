import { Canvas } from "../drawing/canvas";
import { runColor, tints } from "../drawing/colors";
import { drawAgent, estimateStroke } from "../drawing/marks";
import { boxOf, drawAxes, place, plotIn } from "../drawing/plot";
import { drawGrid, drawKey } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { at, clamp, numbersIn, type Point } from "../numbers";
import { type Mind, useMind } from "./parts/insight";
import { overStates, rowOf, stateAxis } from "./parts/line";
import { chartOf, gridOf, onPlane } from "./parts/plane";
import type { Run, ViewProps } from "./view";

const NOTICEABLE = 0.1;
const WAITING = "no update until the episode ends";

/** The states whose values the latest error moves, over a line or a plane. */
export function Credit({ run }: ViewProps) {
  const mind = useMind(run);
  const shares = numbersIn(mind?.credit ?? []);
  const reached = shares.filter((share) => share > NOTICEABLE).length / (shares.length || 1);
  const summary =
    mind?.credit === null
      ? `There is ${WAITING}.`
      : `The latest error reaches ${Math.round(100 * reached)}% of the states.`;
  const draw = run.snapshot.problem.plane.length > 1 ? drawOverPlane : drawOverLine;
  return <Canvas summary={summary} draw={(sheet) => draw(sheet, run, mind)} />;
}

function drawOverLine(sheet: Sheet, { snapshot, slot }: Run, mind: Mind | undefined): void {
  const axis = stateAxis(snapshot);
  const x = { ...axis, ticks: axis.ticks?.filter((_, i) => i % 2 === 0) ?? [...axis.range] };
  const plot = plotIn(boxOf(sheet), x, { label: "credit", range: [0, 1], ticks: [0, 1] });
  const color = runColor(sheet.palette, slot);
  drawAxes(sheet, plot);
  if (!mind) return;
  if (mind.credit) {
    const edge = overStates(plot, snapshot, rowOf(mind.credit));
    const area: Point[] = [[plot.left, plot.bottom], ...edge, [plot.right, plot.bottom]];
    sheet.polygon(area, { color, opacity: 0.3 });
    sheet.line(edge, { ...estimateStroke(color), width: 0.12 });
  }
  drawAgent(sheet, [
    plot.x(clamp(at(at(mind.trail, -1), 0), x.range)),
    plot.bottom - 0.55 * sheet.em,
  ]);
}

function drawOverPlane(sheet: Sheet, { snapshot, slot }: Run, mind: Mind | undefined): void {
  const { em, palette } = sheet;
  const plot = chartOf(sheet, snapshot);
  const tint = tints(palette, runColor(palette, slot));
  // The root keeps the faint tail of a trace in sight.
  const colorOf = (share: number) => tint(Math.sqrt(clamp(share, [0, 1])));
  const keyY = plot.top - 0.85 * em;

  if (mind?.credit) drawGrid(sheet, plot, snapshot.axes ?? [], gridOf(mind.credit), colorOf);
  if (mind?.credit === null) {
    sheet.text(WAITING, [(plot.left + plot.right) / 2, keyY], { color: palette.ink, bold: true });
  } else {
    sheet.text("credit", [plot.left, keyY], { align: "left", color: palette.ink });
    drawKey(sheet, { ...plot, left: plot.left + 2 * em }, keyY, [0, 1], colorOf);
  }
  sheet.outline(plot, { color: palette.muted });
  drawAxes(sheet, plot, { grid: false });
  if (!mind) return;
  const trail = mind.trail.map((state) => place(plot, ...onPlane(snapshot, state)));
  sheet.line(trail, { color: palette.agent, opacity: 0.6 });
  drawAgent(sheet, at(trail, -1));
}
