import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor } from "../drawing/colors";
import { drawArrowhead, wayOf } from "../drawing/marks";
import { boxOf, drawAxes, type Plot, place, plotIn, upright } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { fixed } from "../format";
import { at, clamp, extent, mix, type Point, shareOf } from "../numbers";
import { axisOf, pointOf } from "./parts/plane";
import type { ViewProps } from "./view";

interface Scenery {
  hill: Point[];
  goal: number;
}

/** In ems from the point where the car meets the road, with y downwards. */
const BODY: Point[] = [
  [-1.15, -0.3],
  [-1.15, -0.8],
  [-0.7, -0.85],
  [-0.45, -1.3],
  [0.35, -1.3],
  [0.65, -0.85],
  [1.15, -0.72],
  [1.15, -0.3],
];

/** The car on its hill, and the way that it pushes. */
export function Hill({ run: { snapshot } }: ViewProps) {
  const [position, velocity] = pointOf(snapshot.agent?.state ?? [0, 0]);
  return (
    <Canvas
      summary={`The car is at position ${fixed(position, 2)}, with velocity ${fixed(velocity, 3)}.`}
      draw={(sheet) => draw(sheet, snapshot, position)}
    />
  );
}

function draw(sheet: Sheet, snapshot: Snapshot, position: number): void {
  const { palette } = sheet;
  const { hill, goal } = snapshot.problem.scenery as unknown as Scenery;
  const heights = extent(hill.map(([, height]) => height));
  const plot = plotIn(
    boxOf(sheet, { left: 1.8, top: 2, right: 1.8, bottom: 2.5 }),
    axisOf(snapshot, 0),
    { range: [mix(heights, -0.06), heights[1]], ticks: [] },
  );
  const road = hill.map(([x, height]) => place(plot, x, height));

  const ground: Point[] = [[plot.left, plot.bottom], ...road, [plot.right, plot.bottom]];
  sheet.polygon(ground, { color: palette.grid, opacity: 0.7 });
  sheet.line(road, { color: palette.muted, width: 0.16 });
  drawAxes(sheet, plot);
  drawFlag(sheet, onRoad(plot, road, goal).point);
  drawCar(sheet, snapshot, onRoad(plot, road, position));
}

function onRoad(plot: Plot, road: Point[], position: number) {
  const x = plot.x(position);
  const next = clamp(road.findLastIndex(([roadX]) => roadX <= x) + 1, [1, road.length - 1]);
  const [[x0, y0], [x1, y1]] = [at(road, next - 1), at(road, next)];
  const point: Point = [x, mix([y0, y1], shareOf([x0, x1], x))];
  return { point, slope: Math.atan2(y1 - y0, x1 - x0) };
}

function drawFlag(sheet: Sheet, [x, y]: Point): void {
  const { em, palette } = sheet;
  sheet.line(upright({ top: y - 1.8 * em, bottom: y }, x), { color: palette.ink, width: 0.12 });
  drawArrowhead(sheet, [x + 0.4 * em, y - 1.35 * em], 1, 0.4 * em, { color: palette.ink });
  sheet.text("goal", [x - 0.4 * em, y - 1.3 * em], { align: "right", color: palette.ink });
}

function drawCar(sheet: Sheet, { agent, problem }: Snapshot, pose: ReturnType<typeof onRoad>) {
  const { context, em, palette } = sheet;
  context.save();
  context.translate(...pose.point);
  context.rotate(pose.slope);
  sheet.polygon(
    BODY.map(([x, y]) => [x * em, y * em]),
    { color: palette.agent },
  );
  for (const x of [-0.62, 0.62]) sheet.dot([x * em, -0.33 * em], 0.28, { color: palette.ink });
  if (agent?.action != null) {
    const way = wayOf(agent.action, problem.actions.length);
    const paint = { color: actionColor(palette, agent.action, problem.actions.length) };
    drawArrowhead(sheet, [way * 1.8 * em, -0.7 * em], way, 0.4 * em, paint);
  }
  context.restore();
}
