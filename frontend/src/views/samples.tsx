import type { Snapshot } from "../client/snapshot";
import type { Fitted } from "../client/types";
import { Canvas } from "../drawing/canvas";
import { actionColor, css, dotColor, runColor } from "../drawing/colors";
import { estimateStroke } from "../drawing/marks";
import { boxOf, drawAxes, place, plotIn, ticksOf } from "../drawing/plot";
import { drawKey } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { counted, spanInWords } from "../format";
import { at, type Range, shareOf } from "../numbers";
import { drawActionKey } from "./parts/action-key";
import { stateAxis } from "./parts/line";
import { Placeholder } from "./parts/placeholder";
import { axisOf, onPlane } from "./parts/plane";
import type { Run, ViewProps } from "./view";

/** In ems from the seam between two maps. Any nearer, the numbers of both would run together. */
const LEAST_TICK_GAP = 1.2;

/** The frozen targets of the latest regression, beside what it made of them. */
export function Samples({ run, range }: ViewProps & { range: Range }) {
  const { samples, problem } = run.snapshot;
  if (!samples) return <Placeholder />;
  const targets = `${counted(samples.targets.length, "target")} from ${spanInWords(samples.targets)}`;
  return (
    <Canvas
      summary={`${targets}, fitted from ${spanInWords(samples.fitted)}.`}
      draw={(sheet) =>
        problem.plane.length > 1
          ? drawOverPlane(sheet, run.snapshot, samples, range)
          : drawOverLine(sheet, run, samples, range)
      }
    />
  );
}

function drawOverLine(sheet: Sheet, { snapshot, slot }: Run, samples: Fitted, range: Range): void {
  const { palette } = sheet;
  const { problem } = snapshot;
  const count = problem.actions.length;
  const box = boxOf(sheet, count > 1 ? { top: 1.7 } : {});
  const plot = plotIn(box, stateAxis(snapshot), { label: "value", range });
  const colorOf = (a: number) =>
    count > 1 ? actionColor(palette, a, count) : runColor(palette, slot);
  const pointOf = (values: number[], i: number) =>
    place(plot, at(at(samples.states, i), 0), at(values, i));

  drawAxes(sheet, plot);
  if (count > 1) drawActionKey(sheet, plot, problem);
  samples.actions.forEach((action, i) => {
    sheet.dot(pointOf(samples.targets, i), 0.17, { color: colorOf(action), opacity: 0.4 });
  });
  problem.actions.forEach((_, a) => {
    const fit = samples.actions.flatMap((action, i) =>
      action === a ? [pointOf(samples.fitted, i)] : [],
    );
    sheet.line(
      fit.sort(([x], [otherX]) => x - otherX),
      estimateStroke(colorOf(a)),
    );
  });
}

/** Two maps of the same states, in the same colours. */
function drawOverPlane(sheet: Sheet, snapshot: Snapshot, samples: Fitted, range: Range): void {
  const { em, palette } = sheet;
  const box = boxOf(sheet, { left: 3.7, top: 2.7, right: 0.7 });
  const width = (box.right - box.left - 0.8 * em) / 2;
  const [across, y] = [axisOf(snapshot, 0), axisOf(snapshot, 1)];
  const spots = samples.states.map((state) => onPlane(snapshot, state));
  const maps = [
    { name: "targets", values: samples.targets, left: box.left, y },
    {
      name: "fit",
      values: samples.fitted,
      left: box.right - width,
      y: { range: y.range, ticks: [] },
    },
  ];
  for (const { name, values, left, y } of maps) {
    const isClear = (tick: number) => {
      const x = left + width * shareOf(across.range, tick);
      return Math.abs(x - (box.left + box.right) / 2) > LEAST_TICK_GAP * em;
    };
    const ticks = ticksOf(across, width / (4.2 * em)).filter(isClear);
    const plot = plotIn({ ...box, left, right: left + width }, { ...across, ticks }, y);
    spots.forEach((spot, i) => {
      const color = css(dotColor(shareOf(range, at(values, i))));
      sheet.dot(place(plot, ...spot), 0.2, { color });
    });
    sheet.outline(plot, { color: palette.muted });
    drawAxes(sheet, plot, { grid: false });
    sheet.text(name, [left + width / 2, box.top - 0.7 * em], { color: palette.ink });
  }
  drawKey(sheet, box, 0.8 * em, range, dotColor);
}
