import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { boxOf, drawAxes, plotIn, upright } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { fixed } from "../format";
import { drawPole, HINGE_HEIGHT } from "./parts/pole";
import type { ViewProps } from "./view";

interface Scenery {
  track: number;
  lean: number;
}

/** The cart on its track, and the angles within which its pole still stands. */
export function CartPole({ run: { snapshot } }: ViewProps) {
  const [position = 0, , angle = 0] = snapshot.agent?.state ?? [];
  return (
    <Canvas
      summary={`The cart is at position ${fixed(position, 2)}, its pole at angle ${fixed(angle, 3)}.`}
      draw={(sheet) => draw(sheet, snapshot, position, angle)}
    />
  );
}

function draw(sheet: Sheet, snapshot: Snapshot, position: number, angle: number): void {
  const { em, palette } = sheet;
  const { track, lean } = snapshot.problem.scenery as unknown as Scenery;
  const plot = plotIn(
    boxOf(sheet, { left: 2.5, right: 2.5 }),
    { label: "position", range: [-track, track] },
    { range: [0, 1], ticks: [] },
  );
  drawAxes(sheet, plot);
  for (const end of [plot.left, plot.right]) {
    const post = upright({ top: plot.bottom - em, bottom: plot.bottom }, end);
    sheet.line(post, { color: palette.muted, width: 0.16 });
  }
  const length = Math.min(plot.bottom - plot.top - HINGE_HEIGHT * em, 11 * em);
  drawPole(sheet, snapshot, { foot: [plot.x(position), plot.bottom], length, angle, lean });
}
