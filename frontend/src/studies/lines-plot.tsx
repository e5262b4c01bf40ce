import type { Palette } from "../drawing/appearance";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { besideEnds, drawLabels, inOrder, type Label } from "../drawing/labels";
import { drawCross } from "../drawing/marks";
import {
  type Axis,
  boxOf,
  drawAxes,
  endOf,
  type Plot,
  plotIn,
  pointsOf,
  upright,
} from "../drawing/plot";
import type { Sheet, Stroke } from "../drawing/sheet";
import { rounded } from "../format";
import { at, extent, mix, type Point, peak } from "../numbers";
import type { Line } from "./lines";

const BAND_OPACITY = 0.2;
const BAR = { width: 0.3, opacity: 0.35 };
const CROSS = 0.25;
/** Among more lines than this, neither names nor bands could be told apart. */
const MOST_LABELS = 20;
const SLANT = 0.7;

interface Props {
  lines: Line[];
  x: Axis;
  y: Axis;
  /** What the bands are. */
  band?: string;
}

/** Lines with their bands, each named where it ends or leaves the plot. */
export function LinesPlot(props: Props) {
  const { lines, x, y } = props;
  const facts = lines.slice(0, MOST_LABELS).map(({ label, y }) => {
    const [least, last] = [extent(y)[0], y.at(-1)];
    const course =
      last === undefined ? "no points yet" : `least ${rounded(least)}, last ${rounded(last)}`;
    return `${label || "mean"}: ${course}.`;
  });
  return (
    <Canvas
      summary={`${y.label} by ${x.label}. ${facts.join(" ")}`}
      draw={(sheet) => draw(sheet, props)}
    />
  );
}

/** A short logarithmic axis also has ticks between its powers of ten. */
function ticked(axis: Axis): Axis {
  const [low, high] = axis.range;
  if (!axis.log || axis.ticks || high / low > 100) return axis;
  const power = 10 ** Math.floor(Math.log10(low));
  const ticks = [1, 2, 5, 10, 20, 50, 100, 200, 500].map((times) => times * power);
  return { ...axis, ticks: ticks.filter((tick) => tick >= low && tick <= high) };
}

/** The runs' colours come first. Once all colours are used, they come round again in dashes. */
function strokeFor({ runs, actions, ink, muted }: Palette, line: number): Stroke {
  const colors = [...runs, at(actions, 0), at(actions, -1), ink, muted];
  return { color: at(colors, line % colors.length), dashed: line >= colors.length };
}

function draw(sheet: Sheet, { lines, x, y, ...props }: Props): void {
  const { em, palette } = sheet;
  const named = lines.length <= MOST_LABELS;
  const band = named ? props.band : undefined;
  const widest = peak([
    0,
    ...lines.map(({ label }) => (named ? sheet.measure(label, { bold: true }) : 0)),
  ]);
  const right = Math.min(widest, 0.4 * sheet.width) / em + 1.2;
  const leavesByTop = (line: Line) =>
    named && (line.y.at(-1) ?? 0) > y.range[1] && line.y.some((value) => value <= y.range[1]);
  const headroom = lines.some(leavesByTop) ? (Math.sin(SLANT) * widest) / em + 0.4 : 0;
  const plot = plotIn(
    boxOf(sheet, { left: 3.8, top: (band ? 1.7 : 0.6) + headroom, right }),
    ticked(x),
    ticked(y),
  );
  const paths = lines.map(({ x, y }) => pointsOf(plot, x, y));
  const strokeOf = (i: number) => strokeFor(palette, i);

  drawAxes(sheet, plot);
  sheet.clipped({ ...plot, left: plot.left - 0.4 * em, right: plot.right + 0.4 * em }, () => {
    if (band)
      for (const [i, line] of lines.entries()) drawBand(sheet, plot, line, strokeOf(i).color);
    for (const [i, line] of lines.entries()) drawLine(sheet, plot, line, at(paths, i), strokeOf(i));
  });
  const [ends, exits]: [Label[], Label[]] = [[], []];
  for (const [i, line] of lines.entries()) {
    const end = endOf(plot, at(paths, i));
    if (!end || !named) continue;
    (leavesByTop(line) ? exits : ends).push({
      text: line.label,
      color: strokeOf(i).color,
      at: end,
    });
  }
  drawExits(sheet, exits);
  const room = { ...plot, right: sheet.width };
  const marks = [...paths, ...lines.flatMap((line) => barsOf(plot, line))];
  drawLabels(sheet, room, inOrder(sheet, room, besideEnds(sheet, plot, ends, marks)));
  if (band) drawKey(sheet, plot, lines, band);
  if (lines.every(({ x }) => x.length === 0)) {
    sheet.text("no run has finished", [
      mix([plot.left, plot.right], 0.5),
      mix([plot.top, plot.bottom], 0.4),
    ]);
  }
}

/** Names lines above the plot, where they leave it. Slanted names fit where exits crowd. */
function drawExits(sheet: Sheet, exits: Label[]): void {
  const { em } = sheet;
  let free = -Infinity;
  for (const { text, color, at: exit } of exits.toSorted((a, b) => a.at[0] - b.at[0])) {
    const foot: Point = [Math.max(exit[0] + 0.15 * em, free), exit[1] - 0.4 * em];
    sheet.line([exit, foot], { color });
    const start: Point = [foot[0] + 0.15 * em, foot[1] - 0.15 * em];
    sheet.text(text, start, { color, bold: true, align: "left", angle: -SLANT });
    free = foot[0] + em / Math.sin(SLANT);
  }
}

/** Measured points get a bar each, as a band would suggest knowledge of what lies between them. */
function barsOf(plot: Plot, { x, y, band, losses }: Line): Point[][] {
  if (!band || !losses) return [];
  const lows = pointsOf(plot, x, band.low);
  return pointsOf(plot, x, band.high).flatMap((high, i) =>
    plot.y(at(y, i)) >= plot.top ? [[high, at(lows, i)]] : [],
  );
}

function drawBand(sheet: Sheet, plot: Plot, line: Line, color: string): void {
  const { x, band, losses } = line;
  if (losses) {
    sheet.lines(barsOf(plot, line), { color, ...BAR });
  } else if (band) {
    const [highs, lows] = [pointsOf(plot, x, band.high), pointsOf(plot, x, band.low)];
    sheet.polygon([...highs, ...lows.reverse()], { color, opacity: BAND_OPACITY });
  }
}

function drawLine(sheet: Sheet, plot: Plot, line: Line, points: Point[], stroke: Stroke): void {
  const { losses, firstLost } = line;
  sheet.line(points, { ...stroke, width: points.length > 200 ? 0.13 : 0.17 });
  for (const [i, point] of points.entries()) {
    if (losses?.[i]) drawCross(sheet, point, CROSS * sheet.em);
    else if (losses || points.length === 1) sheet.dot(point, 0.2, stroke);
  }
  const last = points.at(-1);
  if (firstLost === undefined || (last && last[1] < plot.top)) return;
  drawCross(sheet, [plot.x(firstLost), plot.top + 0.4 * sheet.em], CROSS * sheet.em);
}

function drawKey(sheet: Sheet, plot: Plot, lines: Line[], band: string): void {
  const { em, palette } = sheet;
  const left = sheet.width < 26 * em ? 0 : plot.left;
  const color = lines.length > 1 ? palette.muted : runColor(palette, 0);
  const lettering = { align: "left", size: 0.88 } as const;
  const swatch = { left, right: left + em, top: 0.3 * em, bottom: 1.1 * em };
  if (lines[0]?.losses) sheet.line(upright(swatch, left + 0.7 * em), { color, ...BAR });
  else sheet.rectangle(swatch, { color, opacity: BAND_OPACITY });
  sheet.text(band, [left + 1.3 * em, 0.7 * em], lettering);
  if (!lines.some(({ losses, firstLost }) => losses?.includes(true) || firstLost !== undefined))
    return;
  const x = left + 2.5 * em + sheet.measure(band, lettering);
  drawCross(sheet, [x, 0.7 * em], CROSS * em);
  sheet.text("runs lost", [x + 0.6 * em, 0.7 * em], lettering);
}
