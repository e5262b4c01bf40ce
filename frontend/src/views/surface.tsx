import { scaleLinear } from "d3-scale";
import { useState } from "preact/hooks";
import type { Snapshot } from "../client/snapshot";
import { drawCage } from "../drawing/cage";
import { type Angles, Camera } from "../drawing/camera";
import { Canvas } from "../drawing/canvas";
import type { Axis } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { Terrain } from "../drawing/terrain";
import { rounded } from "../format";
import { at, clamp, extent, mix, numbersIn, type Point, type Range, shareOf } from "../numbers";
import { axisOf, gridOf, onPlane } from "./parts/plane";
import type { ViewProps } from "./view";

const FIRST_ANGLES: Angles = { turn: 0.62, tilt: 0.6 };
const TILTS: Range = [0.15, 1.25];
const RADIANS_PER_PIXEL = 0.008;
const PIXELS_PER_NUDGE = 12;

interface Options {
  label: string;
  /** Of the vertical axis, which widens only if the surface outgrows it. */
  range: Range;
  /** Draws cost-to-go, the values with their sign changed. */
  negated?: boolean;
}

/** Values over a plane, as a shaded surface that turns under the pointer. */
export function Surface({ run: { snapshot }, label, negated, ...wanted }: ViewProps & Options) {
  const [angles, setAngles] = useState(FIRST_ANGLES);
  const sign = negated ? -1 : 1;
  const heights = gridOf(snapshot.values).map((column) => column.map((value) => sign * value));
  const [lowest, highest] = extent(numbersIn(heights));
  const range = rangeFor([lowest, highest], wanted.range);

  const turnBy = ([dx, dy]: Point) =>
    setAngles(({ turn, tilt }) => ({
      turn: turn + dx * RADIANS_PER_PIXEL,
      tilt: clamp(tilt + dy * RADIANS_PER_PIXEL, TILTS),
    }));

  return (
    <Canvas
      summary={`A surface of ${label} over the states, which peaks at ${rounded(highest)}.`}
      draw={(sheet) => {
        draw(sheet, new Camera(sheet, angles), snapshot, heights, { label, range });
        const corner: Point = [sheet.width - 0.5 * sheet.em, 0.8 * sheet.em];
        sheet.text(`peak ${rounded(highest)}`, corner, { align: "right", bold: true });
      }}
      handle={{
        drag: (_to, by) => turnBy(by),
        nudge: ([dx, dy]) => turnBy([dx * PIXELS_PER_NUDGE, -dy * PIXELS_PER_NUDGE]),
      }}
    />
  );
}

/** The wanted range, unless the surface rises above it or sinks well below. */
function rangeFor([lowest, highest]: Range, wanted: Range): Range {
  const sinks = lowest < mix(wanted, -0.2);
  if (!sinks && highest <= wanted[1]) return wanted;
  const needed = [sinks ? lowest : wanted[0], Math.max(highest, wanted[1])];
  return extent(scaleLinear(needed, [0, 1]).nice(3).domain());
}

function draw(
  sheet: Sheet,
  camera: Camera,
  snapshot: Snapshot,
  heights: number[][],
  z: Axis,
): void {
  const [x, y] = [axisOf(snapshot, 0), axisOf(snapshot, 1)];
  const terrain = new Terrain(
    at(snapshot.axes ?? [], 0).map((value) => shareOf(x.range, value)),
    at(snapshot.axes ?? [], 1).map((value) => shareOf(y.range, value)),
    heights.map((column) => column.map((height) => shareOf(z.range, height))),
  );
  const onFloor = (state: number[]): Point => {
    const [across, along] = onPlane(snapshot, state);
    return [shareOf(x.range, across), shareOf(y.range, along)];
  };

  drawCage(sheet, camera, x, y, z);
  const { agent } = snapshot;
  terrain.draw(sheet, camera, agent ? [...agent.trail, agent.state].map(onFloor) : []);
}
