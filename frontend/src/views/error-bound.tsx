import type { Curve } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { drawLabels, type Label } from "../drawing/labels";
import { bestStroke, estimateStroke, ghostStroke, limitStroke } from "../drawing/marks";
import { type Axis, boxOf, drawAxes, place, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { counted, rounded } from "../format";
import { at } from "../numbers";
import type { Run, ViewProps } from "./view";

const NONE: Curve = { x: [], y: [] };

/** The error has reached its floor once the first guess accounts for less than this share of it. */
const SETTLED = 0.1;

/** Fitted Q's largest error, the part that is left from its first guess, and the bound on it. */
export function ErrorBound({ run, x, y }: ViewProps & { x: Axis; y: Axis }) {
  const { sup_error: error = 0, bound } = run.snapshot.metrics;
  const limit = bound === undefined ? "" : `, and its bound ${rounded(bound)}`;
  return (
    <Canvas
      summary={`With ${counted(run.snapshot.steps, "sample")}, the largest error is ${rounded(error)}${limit}.`}
      draw={(sheet) => draw(sheet, run, x, y)}
    />
  );
}

/** The bound without its factor (1 − γᵏ)/(1 − γ). */
function withoutFactor(bound: Curve, contraction: Curve, gamma: number): Curve {
  const y = bound.x.map((k, i) => {
    const first = at(contraction.y, i);
    return first + ((at(bound.y, i) - first) * (1 - gamma)) / (1 - gamma ** k);
  });
  return { x: bound.x, y };
}

function draw(sheet: Sheet, { snapshot, ghost, spec, slot }: Run, x: Axis, y: Axis): void {
  const { em, palette } = sheet;
  const { sup_error: error = NONE, bound = NONE, contraction = NONE } = snapshot.curves;
  const plot = plotIn(boxOf(sheet, { left: 3.9, top: 1.6, right: 6.3 }), x, y);
  const lineOf = (curve: Curve) =>
    curve.x.map((k, i) => place(plot, k, Math.max(at(curve.y, i), y.range[0] / 100)));
  const color = runColor(palette, slot);
  const now = error.y.at(-1) ?? 0;
  const isSettled = (contraction.y.at(-1) ?? 0) < SETTLED * now;
  const curves = [
    { text: `${isSettled ? "floor" : "error"} ${Number(now.toPrecision(2))}`, curve: error },
    { text: "bound", curve: bound, stroke: limitStroke(palette.ink) },
    {
      text: "slides’ bound",
      curve: withoutFactor(bound, contraction, spec.environment.gamma ?? 0),
      stroke: { ...limitStroke(palette.muted), width: 0.09 },
    },
    { text: "γᵏ term", curve: contraction, stroke: bestStroke(palette) },
  ];
  const labels: Label[] = [];

  drawAxes(sheet, plot);
  if (snapshot.iterations > 0) {
    const lettering = { align: "left", color, bold: true } as const;
    sheet.text(counted(snapshot.steps, "sample"), [plot.left, 0.7 * em], lettering);
  }
  sheet.clipped(plot, () =>
    sheet.line(lineOf(ghost?.curves.sup_error ?? NONE), ghostStroke(color)),
  );
  for (const { text, curve, stroke = estimateStroke(color) } of curves) {
    const line = lineOf(curve);
    sheet.clipped(plot, () => sheet.line(line, stroke));
    const end = line.findLast(([, height]) => height <= plot.bottom);
    const reach = sheet.measure(text, { bold: true }) / 2 + 0.35 * em;
    if (end) labels.push({ text, color: stroke.color, at: [end[0] + reach, end[1]] });
  }
  labels.sort((one, other) => one.at[1] - other.at[1]);
  drawLabels(sheet, { ...plot, right: sheet.width }, labels);
}
