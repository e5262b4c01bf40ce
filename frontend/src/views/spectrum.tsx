import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { limitStroke } from "../drawing/marks";
import { boxOf, drawAxes, level, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { brief } from "../format";
import { clamp, peak, type Range } from "../numbers";
import { slotAxis } from "./parts/line";
import { Placeholder } from "./parts/placeholder";
import type { ViewProps } from "./view";

/** The eigenvalues of a symmetric least-squares matrix, largest first, above the ridge. */
export function Spectrum({ run: { snapshot, spec, slot }, range }: ViewProps & { range: Range }) {
  const { system, weights } = snapshot;
  if (!system?.eigenvalues) return <Placeholder />;
  const eigenvalues = system.eigenvalues.real.toSorted((a, b) => b - a);
  const ridge = ("ridge" in spec.algorithm && spec.algorithm.ridge) || 0;
  const facts = [
    `condition number ${brief(system.condition)}`,
    `largest |w| ${brief(peak(weights.map(Math.abs)))}`,
  ];

  const draw = (sheet: Sheet) => {
    const { em, palette } = sheet;
    const plot = plotIn(
      boxOf(sheet, { top: 3.1, right: 0.7, bottom: 1.4 }),
      { ...slotAxis(eigenvalues.length, ""), ticks: [1, eigenvalues.length] },
      { range, log: true, ticks: [range[0], 1e-4, 1, range[1]] },
    );
    const color = runColor(palette, slot);
    drawAxes(sheet, plot);
    eigenvalues.forEach((value, i) => {
      const [left, right] = [plot.x(i + 0.65), plot.x(i + 1.35)];
      const top = plot.y(clamp(value, range));
      sheet.rectangle({ left, right, top, bottom: plot.bottom }, { color });
    });
    if (ridge >= range[0]) {
      sheet.line(level(plot, plot.y(ridge)), limitStroke(palette.ink));
      const lettering = { color: palette.ink, bold: true, halo: true, align: "right" } as const;
      sheet.text("ε", [plot.right, plot.y(ridge) - 0.7 * em], lettering);
    }
    facts.forEach((fact, k) => {
      sheet.text(fact, [0, (0.7 + 1.1 * k) * em], { align: "left", color, bold: true });
    });
  };
  return <Canvas summary={`${facts.join("; ")}.`} draw={draw} />;
}
