/** Level bars, each under its name, for a few numbers that are to be compared. */

import type { Palette } from "../../drawing/appearance";
import { Canvas } from "../../drawing/canvas";
import { runColor } from "../../drawing/colors";
import type { Sheet } from "../../drawing/sheet";

export interface Row {
  name: string;
  reading: string;
  /** How much of the width the bar takes. */
  share: number;
  /** By default, the run's. */
  color?: keyof Omit<Palette, "runs" | "actions">;
}

export function Rows({ rows, slot }: { rows: Row[]; slot: number }) {
  const summary = rows.map(({ name, reading }) => `${name}: ${reading}.`).join(" ");
  return <Canvas summary={summary} draw={(sheet) => draw(sheet, rows, slot)} />;
}

function draw(sheet: Sheet, rows: Row[], slot: number): void {
  const { width, height, em, palette } = sheet;
  const stride = Math.min((height - 0.4 * em) / rows.length, 5.6 * em);
  const thickness = Math.min(1.7 * em, stride - 1.9 * em);
  const right = width - 0.3 * em;
  rows.forEach(({ name, reading, share, color }, i) => {
    const y = 0.9 * em + i * stride;
    const track = { left: 0, right, top: y + 0.7 * em, bottom: y + 0.7 * em + thickness };
    const paint = { color: color ? palette[color] : runColor(palette, slot) };
    sheet.text(name, [0, y], { align: "left", color: palette.ink });
    sheet.text(reading, [right, y], { align: "right", color: palette.ink, bold: true });
    sheet.rectangle(track, { color: palette.grid, opacity: 0.45 });
    sheet.rectangle({ ...track, right: right * Math.min(share, 1) }, paint);
  });
}
