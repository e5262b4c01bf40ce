import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { boxOf, drawAxes, place, plotIn, upright } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { counted, spanInWords } from "../format";
import { at, type Range } from "../numbers";
import { Placeholder } from "./parts/placeholder";
import type { ViewProps } from "./view";

interface Options {
  /** Logarithmic, if it lies above zero. */
  real: Range;
  imaginary: Range;
}

/** The eigenvalues of a least-squares matrix, in the complex plane. */
export function Eigenvalues({ run: { snapshot, slot }, ...ranges }: ViewProps & Options) {
  const { system } = snapshot;
  if (!system) return <Placeholder />;
  if (!system.eigenvalues) return <Placeholder text="too many to work out live" />;
  const { real, imaginary } = system.eigenvalues;

  const draw = (sheet: Sheet) => {
    const { palette } = sheet;
    const log = ranges.real[0] > 0;
    const plot = plotIn(
      boxOf(sheet, { left: 3.7 }),
      { label: log ? "real part (log scale)" : "real part", range: ranges.real, log },
      { label: "imaginary part", range: ranges.imaginary },
    );
    drawAxes(sheet, plot);
    if (!log) sheet.line(upright(plot, plot.x(0)), { color: palette.muted });
    const paint = { color: runColor(palette, slot), opacity: 0.7 };
    real.forEach((x, i) => {
      sheet.dot(place(plot, Math.max(x, ranges.real[0]), at(imaginary, i)), 0.25, paint);
    });
  };
  const span = spanInWords(real);
  return (
    <Canvas
      summary={`${counted(real.length, "eigenvalue")}, with real parts from ${span}.`}
      draw={draw}
    />
  );
}
