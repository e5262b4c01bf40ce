import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import type { Sheet } from "../drawing/sheet";
import { brief, fixed } from "../format";
import { at, type Point } from "../numbers";
import { between, drawArrow, drawDisc, loopOn } from "./parts/graph";
import { rowOf } from "./parts/line";
import type { ViewProps } from "./view";

const written = (value: number) => (Math.abs(value) < 100 ? fixed(value, 2) : brief(value));

/** The three states of the `spiral` problem with their values. Each stays, or goes back by one. */
export function Ring({ run: { snapshot, slot } }: ViewProps) {
  const values = rowOf(snapshot.values).slice(0, 3).map(written);
  return (
    <Canvas
      summary={`Three states in a ring, with values ${values.join(", ")}.`}
      draw={(sheet) => draw(sheet, values, runColor(sheet.palette, slot))}
    />
  );
}

function draw(sheet: Sheet, values: string[], color: string): void {
  const { width, height, em, palette } = sheet;
  const radius = Math.min(1.9 * em, height / 4.6);
  const reach = Math.min(width / 2 - 2 * radius, 4 * radius);
  const low = height - radius - 0.2 * em;
  const centres: Point[] = [
    [width / 2 - reach, low],
    [width / 2, radius + 0.2 * em],
    [width / 2 + reach, low],
  ];
  const loops = [Math.PI, -0.15, 0];
  const stroke = { color: palette.muted, width: 0.1 };
  values.forEach((value, state) => {
    const centre = at(centres, state);
    drawArrow(sheet, between(centre, at(centres, state - 1), radius), stroke);
    drawArrow(sheet, loopOn(centre, radius, at(loops, state)), stroke);
    drawDisc(sheet, centre, radius, color);
    const size = Math.min(1, (1.65 * radius) / sheet.measure(value, { bold: true }));
    sheet.text(`V(${state + 1})`, [centre[0], centre[1] - 0.35 * radius], { size: 0.85 });
    sheet.text(value, [centre[0], centre[1] + 0.25 * radius], { color, bold: true, size });
  });
}
