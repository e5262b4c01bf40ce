import type { LinearSystem } from "../client/types";
import { Canvas } from "../drawing/canvas";
import { blend, rgbOf } from "../drawing/colors";
import { boxOf, squared } from "../drawing/plot";
import { drawKey, paint } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { brief, counted, exact } from "../format";
import { at, numbersIn, peak } from "../numbers";
import { Placeholder } from "./parts/placeholder";
import type { ViewProps } from "./view";

/** The matrix of a least-squares method, and how well it determines the weights. */
export function Matrix({ run: { snapshot } }: ViewProps) {
  const { system } = snapshot;
  if (!system) return <Placeholder />;
  const { size, samples, condition } = system;
  const facts = [
    `${exact(size)} × ${exact(size)}, from ${counted(samples, "sample")}`,
    `condition number ${brief(condition)}`,
  ];
  return <Canvas summary={`${facts.join("; ")}.`} draw={(sheet) => draw(sheet, system, facts)} />;
}

function draw(sheet: Sheet, { matrix }: LinearSystem, facts: string[]): void {
  const { width, height, em, palette } = sheet;
  const box = squared(boxOf(sheet, { left: 0.3, top: 0.3, right: 0.3, bottom: 3.9 }));
  const largest = peak(numbersIn(matrix).map(Math.abs)) || 1;
  const [zero, positive, negative] = [
    rgbOf(palette.paper),
    rgbOf(palette.ink),
    rgbOf(palette.agent),
  ];
  // The root keeps small entries visible beside a heavy diagonal.
  const colorOf = (share: number) =>
    blend(zero, share < 0 ? negative : positive, Math.sqrt(Math.abs(share)));

  const columns = matrix.map((_, j) => matrix.map((row) => at(row, j) / largest).reverse());
  paint(sheet, box, columns, colorOf);
  sheet.outline(box, { color: palette.muted });
  const reach = Math.min(width / 2, 7 * em);
  const end = Number(largest.toPrecision(2));
  const key = { left: width / 2 - reach, right: width / 2 + reach };
  const top = Math.min(box.bottom + 0.9 * em, height - 3 * em);
  drawKey(sheet, key, top, [-end, end], (share) => colorOf(2 * share - 1));
  sheet.text(at(facts, 0), [width / 2, top + 1.2 * em], { size: 0.92 });
  sheet.text(at(facts, 1), [width / 2, top + 2.3 * em], { color: palette.ink, bold: true });
}
