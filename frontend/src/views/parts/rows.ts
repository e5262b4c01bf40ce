/** Level bars, each under its name, for a few numbers that are to be compared. */

import type { Paint, Sheet } from "../../drawing/sheet";

export interface Row extends Paint {
  name: string;
  reading: string;
  /** How much of the width the bar takes. */
  share: number;
}

export function drawRows(sheet: Sheet, rows: Row[]): void {
  const { width, height, em, palette } = sheet;
  const stride = Math.min((height - 0.4 * em) / rows.length, 5.6 * em);
  const thickness = Math.min(1.7 * em, stride - 1.9 * em);
  const right = width - 0.3 * em;
  rows.forEach(({ name, reading, share, ...paint }, i) => {
    const y = 0.9 * em + i * stride;
    const track = { left: 0, right, top: y + 0.7 * em, bottom: y + 0.7 * em + thickness };
    sheet.text(name, [0, y], { align: "left", color: palette.ink });
    sheet.text(reading, [right, y], { align: "right", color: palette.ink, bold: true });
    sheet.rectangle(track, { color: palette.grid, opacity: 0.45 });
    sheet.rectangle({ ...track, right: right * Math.min(share, 1) }, paint);
  });
}

export function describeRows(rows: Pick<Row, "name" | "reading">[]): string {
  return rows.map(({ name, reading }) => `${name}: ${reading}.`).join(" ");
}
