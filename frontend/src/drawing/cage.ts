/** The axes around a surface, which move to the near edges as it turns. */

import { compact } from "../format";
import { at, type Point, peak, shareOf } from "../numbers";
import type { Camera } from "./camera";
import { type Axis, ticksOf } from "./plot";
import type { Sheet } from "./sheet";

const CORNERS: Point[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

export function drawCage(sheet: Sheet, camera: Camera, x: Axis, y: Axis, z: Axis): void {
  const floor = CORNERS.map(([u, v]) => camera.project(u, v));
  sheet.polygon(floor, { color: sheet.palette.grid, opacity: 0.5 });
  drawWalls(sheet, camera, z);

  const nearV = camera.depth(0.5, 0) < 0 ? 0 : 1;
  const nearU = camera.depth(0, 0.5) < 0 ? 0 : 1;
  drawFloorAxis(sheet, camera, x, (share) => camera.project(share, nearV));
  drawFloorAxis(sheet, camera, y, (share) => camera.project(nearU, share));
}

/** Level lines on the two far walls, numbered up the leftmost corner. */
function drawWalls(sheet: Sheet, camera: Camera, z: Axis): void {
  const { em, palette } = sheet;
  const least = (measure: (corner: Point) => number) =>
    CORNERS.reduce((best, corner) => (measure(corner) < measure(best) ? corner : best));
  const farthest = CORNERS.indexOf(least(([u, v]) => -camera.depth(u, v)));
  const walls = [-1, 0, 1].map((step) => at(CORNERS, (farthest + step) % CORNERS.length));
  const post = least(([u, v]) => camera.project(u, v)[0]);

  const ticks = ticksOf(z, 3);
  for (const tick of ticks) {
    const height = shareOf(z.range, tick);
    const line = walls.map(([u, v]) => camera.project(u, v, height));
    sheet.line(line, { color: palette.grid });
    const [x, y] = camera.project(...post, height);
    sheet.text(compact(tick), [x - 0.35 * em, y], { align: "right", size: 0.92 });
  }
  sheet.line([camera.project(...post, 0), camera.project(...post, 1)], { color: palette.muted });
  const [x, y] = camera.project(...post, 0.5);
  const widest = peak(ticks.map((tick) => sheet.measure(compact(tick))));
  sheet.text(z.label ?? "", [Math.max(x - widest - em, 0.55 * em), y], {
    color: palette.ink,
    angle: -Math.PI / 2,
  });
}

function drawFloorAxis(sheet: Sheet, camera: Camera, axis: Axis, along: (share: number) => Point) {
  const { em, palette } = sheet;
  const [[x0, y0], [x1, y1]] = [along(0), along(1)];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const angle = Math.atan((y1 - y0) / (x1 - x0));
  const [centreX, centreY] = camera.project(0.5, 0.5);
  const side = Math.sign((y0 - centreY) * Math.cos(angle) - (x0 - centreX) * Math.sin(angle));
  const outside = (share: number, ems: number): Point => {
    const [x, y] = along(share);
    return [x - side * ems * em * Math.sin(angle), y + side * ems * em * Math.cos(angle)];
  };

  sheet.line([along(0), along(1)], { color: palette.muted });
  for (const tick of ticksOf(axis, Math.min(length / (4 * em), 3))) {
    const share = shareOf(axis.range, tick);
    sheet.line([along(share), outside(share, 0.3)], { color: palette.muted });
    sheet.text(compact(tick), outside(share, 0.95), { size: 0.92, angle });
  }
  sheet.text(axis.label ?? "", outside(0.5, 2.1), { color: palette.ink, angle });
}
