import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { boxOf, drawAxes, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { fixed } from "../format";
import { drawBars } from "./parts/columns";
import type { ViewProps } from "./view";

const STEPS = 10;

/** Where the bar for all the longer returns stands. */
const REST = STEPS + 2;

/** The formula of the λ-return as bars: the weight (1 − λ)λⁿ⁻¹ of each n-step return. */
export function ReturnWeights({ run: { spec, slot } }: ViewProps) {
  const lambda = ("lambda" in spec.algorithm ? spec.algorithm.lambda : undefined) ?? 1;
  const weights = Array.from({ length: STEPS }, (_, i) => (1 - lambda) * lambda ** i);
  const rest = lambda ** STEPS;

  const draw = (sheet: Sheet) => {
    const { em, palette } = sheet;
    const plot = plotIn(
      boxOf(sheet),
      { label: "n", range: [0.4, REST + 0.6], ticks: [1, 4, 7] },
      { label: "weight", range: [0, 1], ticks: [0, 0.5, 1] },
    );
    drawAxes(sheet, plot);
    drawBars(sheet, plot, [...weights, 0, rest], [-0.4, 0.4], { color: runColor(palette, slot) });
    sheet.text(`>${STEPS}`, [plot.x(REST), plot.bottom + 0.85 * em], { size: 0.92 });
  };
  const shares = `${fixed(1 - lambda, 2)}, and those past ${STEPS} steps ${fixed(rest, 2)} in all`;
  return <Canvas summary={`The one-step return has weight ${shares}.`} draw={draw} />;
}
