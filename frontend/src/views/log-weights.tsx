import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { boxOf, level, type Plot, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { compact } from "../format";
import { at, clamp, type Point, type Range } from "../numbers";
import { drawBars } from "./parts/columns";
import { weightName } from "./parts/graph";
import type { Run, ViewProps } from "./view";

/** Like a logarithm on either side of 0, and smooth through it. */
const squeezed = (value: number) => Math.asinh(value);

const written = (weight: number) =>
  compact(Number(Math.abs(weight) < 10 ? weight.toFixed(1) : weight.toPrecision(2)));

/** A bar for each of a few weights, on an axis that has room for an explosion. */
export function LogWeights({ run, range }: ViewProps & { range: Range }) {
  const weights = run.snapshot.weights.map(written).join(", ");
  return (
    <Canvas summary={`The weights are ${weights}.`} draw={(sheet) => draw(sheet, run, range)} />
  );
}

/** A slanted gap near the end of a bar that is longer than the axis. */
function drawBreak(sheet: Sheet, plot: Plot, slot: number, height: number): void {
  const { em, palette } = sheet;
  const y = plot.y(height) + Math.sign(height) * 0.6 * em;
  const gap: Point[] = [
    [plot.x(slot - 0.4), y + 0.2 * em],
    [plot.x(slot + 0.4), y - 0.2 * em],
  ];
  sheet.line(gap, { color: palette.paper, width: 0.25 });
}

function draw(sheet: Sheet, { snapshot: { weights }, slot }: Run, range: Range): void {
  const { em, palette } = sheet;
  const plot = plotIn(
    boxOf(sheet, { top: 1.3, right: 0.4, bottom: 1.5 }),
    { range: [0.5, weights.length + 0.5] },
    { range: [squeezed(range[0]), squeezed(range[1])] },
  );
  const ticks = [-1e6, -1e4, -100, 0, 100, 1e4, 1e6].filter((tick) => clamp(tick, range) === tick);
  for (const tick of ticks) {
    const y = plot.y(squeezed(tick));
    sheet.line(level(plot, y), { color: tick === 0 ? palette.muted : palette.grid });
    sheet.text(compact(tick), [plot.left - 0.35 * em, y], { align: "right", size: 0.92 });
  }
  const heights = weights.map((weight) => squeezed(clamp(weight, range)));
  const size = Math.min(0.92, (plot.x(2) - plot.x(1)) / (3 * em));
  drawBars(sheet, plot, heights, [-0.34, 0.34], { color: runColor(palette, slot) });
  weights.forEach((weight, i) => {
    const x = plot.x(i + 1);
    const y = plot.y(Math.max(heights[i] ?? 0, 0)) - 0.6 * em;
    if (clamp(weight, range) !== weight) drawBreak(sheet, plot, i + 1, at(heights, i));
    sheet.text(written(weight), [x, y], { color: palette.ink, size, halo: true });
    sheet.text(weightName(i), [x, plot.bottom + 0.8 * em], { color: palette.ink });
  });
}
