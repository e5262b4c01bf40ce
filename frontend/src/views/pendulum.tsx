import { Canvas } from "../drawing/canvas";
import { level } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { fixed } from "../format";
import { axisOf } from "./parts/plane";
import { drawPole, HINGE_HEIGHT } from "./parts/pole";
import type { ViewProps } from "./view";

/** The pendulum, seen from beside its cart, whose position is no part of the state. */
export function Pendulum({ run: { snapshot } }: ViewProps) {
  const [angle = 0] = snapshot.agent?.state ?? [];
  const draw = (sheet: Sheet) => {
    const { width, height, em, palette } = sheet;
    const ground = height - em;
    const length = Math.min(ground - (HINGE_HEIGHT + 0.6) * em, width / 2 - em);
    sheet.line(level({ left: em, right: width - em }, ground), { color: palette.muted });
    const lean = axisOf(snapshot, 0).range[1];
    drawPole(sheet, snapshot, { foot: [width / 2, ground], length, angle, lean });
  };
  return <Canvas summary={`The pendulum is at angle ${fixed(angle, 2)}.`} draw={draw} />;
}
