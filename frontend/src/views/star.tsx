import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawLineKey } from "../drawing/labels";
import type { Sheet } from "../drawing/sheet";
import { brief, exact, fixed } from "../format";
import { at, type Point } from "../numbers";
import { between, drawArrow, drawDisc, loopOn, weightName } from "./parts/graph";
import { rowOf } from "./parts/line";
import type { Run, ViewProps } from "./view";

const written = (value: number) => (Math.abs(value) < 100 ? fixed(value, 1) : brief(value));

/** Baird's states, each with the sum of weights that gives its value, and the moves that are made. */
export function Star({ run }: ViewProps) {
  const values = rowOf(run.snapshot.values).map(written);
  return (
    <Canvas
      summary={`Every true value is 0. The estimates are ${values.join(", ")}.`}
      draw={(sheet) => draw(sheet, run, values)}
    />
  );
}

function formulaOf(basis: number[][], state: number): string {
  const terms = basis.flatMap((feature, i) => {
    const x = at(feature, state);
    return x === 0 ? [] : `${x === 1 ? "" : exact(x)}${weightName(i)}`;
  });
  return terms.join("+");
}

function takesDashed({ spec: { algorithm } }: Run): boolean {
  return !("behavior" in algorithm) || algorithm.behavior?.[0] !== 0;
}

function draw(sheet: Sheet, run: Run, values: string[]): void {
  const { width, height, em, palette } = sheet;
  const upper = values.length - 1;
  const cell = (width - 1.2 * em) / upper;
  const radius = Math.min(0.46 * cell, height / 8.5);
  const rail = 0.9 * em;
  const row = rail + 1.5 * em + radius;
  const hub: Point = [(cell * upper) / 2, height - 2.1 * em - 1.75 * radius];
  const centres = values.map((_, s): Point => (s < upper ? [(s + 0.5) * cell, row] : hub));
  const solid = { color: palette.ink, width: 0.11 };
  const dashed = { color: palette.muted, width: 0.11, dashed: true };
  const color = runColor(palette, run.slot);

  drawArrow(sheet, loopOn(hub, radius, Math.PI / 2), solid);
  for (const centre of centres.slice(0, upper)) {
    drawArrow(sheet, between(centre, hub, radius), solid);
    if (!takesDashed(run)) continue;
    const [x] = centre;
    const down: Point[] = [
      [x, rail],
      [x, row - radius],
    ];
    drawArrow(sheet, down, dashed);
  }
  if (takesDashed(run)) {
    const edge = width - 0.4 * em;
    const back: Point[] = [
      [hub[0] + radius, hub[1]],
      [edge, hub[1]],
      [edge, rail],
      [cell / 2, rail],
    ];
    sheet.line(back, dashed);
  }
  centres.forEach(([x, y], state) => {
    const [formula, value] = [
      formulaOf(run.snapshot.problem.basis ?? [], state),
      at(values, state),
    ];
    const fitting = (text: string, most: number) =>
      Math.min(most, (1.55 * radius) / sheet.measure(text, { bold: true }));
    drawDisc(sheet, [x, y], radius, color);
    sheet.text(formula, [x, y - 0.3 * radius], { color: palette.ink, size: fitting(formula, 1) });
    sheet.text(value, [x, y + 0.3 * radius], { color, bold: true, size: fitting(value, 1.2) });
  });

  const key = [{ text: "target policy", stroke: solid }];
  const behaviour = { text: "behaviour, 6 times in 7", stroke: dashed };
  drawLineKey(sheet, [width - 0.4 * em, height - em], takesDashed(run) ? [...key, behaviour] : key);
}
