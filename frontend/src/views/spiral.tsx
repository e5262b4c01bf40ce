import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawAgent, estimateStroke } from "../drawing/marks";
import type { Sheet } from "../drawing/sheet";
import { brief } from "../format";
import { at, clamp, extent, type Point, type Range } from "../numbers";
import { type Profile, useAnswers } from "./parts/answers";
import { angleOf, away, drawArrow } from "./parts/graph";
import { rowOf } from "./parts/line";
import type { Run, ViewProps } from "./view";

interface Options {
  /** Of the weight. */
  span: Range;
  /** The length of the longest V that is drawn. */
  radius: number;
}

const ORIGIN: Point = [0, 0];

/** Three values that add up to 0 lie in a plane. This is their place in it, with lengths kept. */
function inPlane([first = 0, second = 0, third = 0]: number[]): Point {
  return [(first - third) / Math.SQRT2, (first - 2 * second + third) / Math.sqrt(6)];
}

/** All the values that the one weight can give, and the part of them that the run has been along. */
export function Spiral({ run, span, radius }: ViewProps & Options) {
  const [profile] = useAnswers<Profile>("runs/profile", [{ ...run.written, span }]).answers;
  const { weights, values } = run.snapshot;
  const facts = [`w = ${brief(at(weights, 0))}`, `‖V‖ = ${brief(Math.hypot(...rowOf(values)))}`];
  return (
    <Canvas
      summary={`The values lie on a spiral around the truth, with ${facts.join(" and ")}.`}
      draw={(sheet) => {
        draw(sheet, run, profile, radius);
        facts.forEach((fact, i) => {
          const lettering = { align: "left", color: sheet.palette.ink, bold: true } as const;
          sheet.text(fact, [0, sheet.height - (1.9 - 1.2 * i) * sheet.em], lettering);
        });
      }}
    />
  );
}

function draw(sheet: Sheet, run: Run, profile: Profile | undefined, radius: number): void {
  const { width, height, em, palette } = sheet;
  const centre: Point = [width / 2, height / 2];
  const reach = Math.min(width, height) / 2 - 0.6 * em;
  const lengthOf = (values: number[]) => Math.hypot(...values);
  const bearingOf = (values: number[]) => angleOf(ORIGIN, inPlane(values));
  const pointOf = (values: number[]) =>
    away(centre, bearingOf(values), reach * Math.min(lengthOf(values) / radius, 1));
  const within = ([low, high]: Range) =>
    (profile?.values ?? [])
      .filter((values, k) => {
        const w = at(profile?.weights ?? [], k);
        return low <= w && w <= high && lengthOf(values) <= radius;
      })
      .map(pointOf);

  const now = rowOf(run.snapshot.values);
  const color = runColor(palette, run.slot);
  sheet.line(within([-Infinity, Infinity]), { color: palette.truth, width: 0.08 });
  const ends = [0, 1, 2].map((state) => {
    const bearing = bearingOf([0, 1, 2].map((other) => Number(other === state)));
    drawArrow(sheet, [centre, away(centre, bearing, reach)], { color: palette.muted });
    return away(centre, bearing + (1.4 * em) / reach, reach - 0.5 * em);
  });
  const travelled = within(extent([0, at(run.snapshot.weights, 0)]));
  const isOnChart = lengthOf(now) <= radius;
  const isOutward = at(run.snapshot.weights, 0) > 0;
  const way = isOutward ? travelled : travelled.toReversed();
  sheet.line(isOnChart ? [...way, pointOf(now)] : way, estimateStroke(color));
  ends.forEach((end, state) => {
    sheet.text(`V(${state + 1})`, end, { halo: true });
  });

  const name = (text: string, [x, y]: Point, ink: string) => {
    const place: Point = [clamp(x, [3 * em, width - 3 * em]), y - 0.95 * em];
    sheet.text(text, place, { color: ink, bold: true, halo: true });
  };
  sheet.dot(centre, 0.3, { color: palette.ink });
  name("truth", centre, palette.ink);
  const [start] = within([0, Infinity]);
  if (start) {
    sheet.dot(start, 0.27, { color });
    name("start", start, color);
  }
  if (isOnChart) drawAgent(sheet, pointOf(now));
  else if (travelled.length > 0) {
    const exit = at(travelled, -1);
    drawAgent(sheet, exit);
    const side = exit[0] < centre[0] ? -1 : 1;
    name("off the chart", [exit[0] + side * 3.6 * em, exit[1] + 0.75 * em], palette.agent);
  }
}
