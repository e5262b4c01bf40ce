import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { tints } from "../drawing/colors";
import { boxOf, drawAxes, plotIn } from "../drawing/plot";
import { drawKey, paint } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { counted } from "../format";
import { at, numbersIn, peak } from "../numbers";
import { slotAxis, stateAxis } from "./parts/line";
import { Placeholder } from "./parts/placeholder";
import type { ViewProps } from "./view";

/** Every feature in every state: a column is one state's x(s), and a row is one feature. */
export function FeatureMatrix({ run: { snapshot } }: ViewProps) {
  const { basis } = snapshot.problem;
  if (!basis) return <Placeholder text="too many features to draw" />;
  const size = `${counted(basis.length, "feature")} for ${counted(at(basis, 0).length, "state")}`;
  return <Canvas summary={`${size}.`} draw={(sheet) => draw(sheet, snapshot, basis, size)} />;
}

function draw(sheet: Sheet, snapshot: Snapshot, basis: number[][], size: string): void {
  const { em, palette } = sheet;
  const box = boxOf(sheet, { top: 1.7 });
  const downward = {
    ...slotAxis(basis.length, "feature"),
    range: [basis.length + 0.5, 0.5] as const,
  };
  const plot = plotIn(box, stateAxis(snapshot), downward);
  const largest = peak(numbersIn(basis).map(Math.abs)) || 1;
  const [negative, positive] = [tints(palette, palette.agent), tints(palette, palette.ink)];
  const colorOf = (share: number) => (share < 0 ? negative(-share) : positive(share));

  const columns = at(basis, 0).map((_, s) =>
    basis.map((feature) => at(feature, s) / largest).reverse(),
  );
  paint(sheet, plot, columns, colorOf);
  sheet.outline(plot, { color: palette.muted });
  drawAxes(sheet, plot, { grid: false });

  const y = plot.top - 0.9 * em;
  const end = Number(largest.toPrecision(2));
  const left = Math.max(plot.right - 11 * em, sheet.measure(size, { bold: true }) + em);
  sheet.text(size, [0, y], { align: "left", color: palette.ink, bold: true });
  drawKey(sheet, { left, right: plot.right }, y, [-end, end], (share) => colorOf(2 * share - 1));
}
