import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { tilingColor } from "../drawing/colors";
import { drawLabels } from "../drawing/labels";
import { drawAgent } from "../drawing/marks";
import { boxOf, level, type Plot, place, plotIn, squared, upright } from "../drawing/plot";
import type { Box, Sheet, Size } from "../drawing/sheet";
import { counted, fixed } from "../format";
import { at, extent, type Point, type Range } from "../numbers";
import { sumOfActive } from "./parts/features";
import { axisOf, cursorHandle, describeState, pointOf } from "./parts/plane";
import type { Run, ViewProps } from "./view";

type Tiling = NonNullable<Snapshot["problem"]["tilings"]>[number];

interface Options {
  apart?: boolean;
  /** Writes the state's value beside its stacked tiles, unless false. */
  value?: boolean;
}

/** Tilings, on one another or `apart`, with the tile that the cursor switches on in each. */
export function Tilings({ run, cursor, apart, value = true }: ViewProps & Options) {
  const { snapshot, probe } = run;
  const tilings = counted(snapshot.problem.tilings?.length ?? 0, "tiling");
  const state = describeState(cursor?.state ?? []);
  return (
    <Canvas
      summary={`${tilings}. The state ${state} switches on features ${probe?.index.join(", ")}.`}
      draw={(sheet) => (apart ? drawApart : draw)(sheet, run, cursor?.state, value)}
      handle={cursorHandle(cursor, snapshot, apart ? plotUnder : plotOf)}
    />
  );
}

/** Wide enough for every overhanging tile. */
function plotWithin(box: Box, snapshot: Snapshot): Plot {
  const reach = (dimension: number) => ({
    range: extent((snapshot.problem.tilings ?? []).flatMap(({ edges }) => at(edges, dimension))),
  });
  return plotIn(squared(box), reach(0), reach(1));
}

function plotOf(size: Size, snapshot: Snapshot): Plot {
  return plotWithin(boxOf(size, { left: 0.3, top: 0.6, right: 0.3, bottom: 0.3 }), snapshot);
}

/** A plot for each tiling, in rows. */
function plotsApart({ width, height, em }: Size, snapshot: Snapshot): Plot[] {
  const tilings = snapshot.problem.tilings ?? [];
  const columns = Math.ceil(Math.sqrt(tilings.length));
  const side = Math.min(width / columns, height / Math.ceil(tilings.length / columns));
  return tilings.map((_, k) => {
    const [left, top] = [
      (width - columns * side) / 2 + (k % columns) * side,
      Math.floor(k / columns) * side,
    ];
    const box = { left, top: top + 0.4 * em, right: left + side - 0.4 * em, bottom: top + side };
    return plotWithin(box, snapshot);
  });
}

function plotUnder(size: Size, snapshot: Snapshot, [x, y]: Point): Plot {
  const plots = plotsApart(size, snapshot);
  return plots.findLast(({ left, top }) => left <= x && top <= y) ?? at(plots, 0);
}

function boxAround(plot: Plot, [x0, x1]: Range, [y0, y1]: Range): Box {
  return { left: plot.x(x0), right: plot.x(x1), bottom: plot.y(y0), top: plot.y(y1) };
}

function tileOf(plot: Plot, { first, edges }: Tiling, feature: number): Box {
  const [xs, ys] = [at(edges, 0), at(edges, 1)];
  const rows = ys.length - 1;
  const [i, j] = [Math.floor((feature - first) / rows), (feature - first) % rows];
  return boxAround(plot, [at(xs, i), at(xs, i + 1)], [at(ys, j), at(ys, j + 1)]);
}

function linesOf(plot: Plot, { edges }: Tiling): Point[][] {
  const [xs, ys] = [at(edges, 0), at(edges, 1)];
  const whole = boxAround(plot, extent(xs), extent(ys));
  return [...xs.map((x) => upright(whole, plot.x(x))), ...ys.map((y) => level(whole, plot.y(y)))];
}

function drawApart(sheet: Sheet, { snapshot, probe }: Run, state: number[] | undefined): void {
  const { palette } = sheet;
  const tilings = snapshot.problem.tilings ?? [];
  plotsApart(sheet, snapshot).forEach((plot, k) => {
    const [tiling, color] = [at(tilings, k), tilingColor(k, tilings.length)];
    const space = boxAround(plot, axisOf(snapshot, 0).range, axisOf(snapshot, 1).range);
    sheet.rectangle(space, { color: palette.grid, opacity: 0.5 });
    if (probe) sheet.rectangle(tileOf(plot, tiling, at(probe.index, k)), { color });
    sheet.lines(linesOf(plot, tiling), { color, width: 0.09 });
    sheet.outline(space, { color: palette.ink, width: 0.1 });
    if (state) drawAgent(sheet, place(plot, ...pointOf(state)));
  });
}

function draw(
  sheet: Sheet,
  { snapshot, probe }: Run,
  state: number[] | undefined,
  value: boolean,
): void {
  const { em, palette } = sheet;
  const plot = plotOf(sheet, snapshot);
  const tilings = snapshot.problem.tilings ?? [];
  const colorOf = (k: number) => tilingColor(k, tilings.length);
  const crowding = Math.sqrt(Math.max(tilings.length / 4, 1));

  const space = boxAround(plot, axisOf(snapshot, 0).range, axisOf(snapshot, 1).range);
  sheet.rectangle(space, { color: palette.grid, opacity: 0.5 });
  tilings.forEach((tiling, k) => {
    sheet.lines(linesOf(plot, tiling), {
      color: colorOf(k),
      width: 0.09 / crowding,
      opacity: 0.6 / crowding,
    });
  });
  sheet.outline(space, { color: palette.ink, width: 0.14 });
  const corner = [space.left + 0.4 * em, space.top + 0.9 * em] as const;
  sheet.text("state space", corner, { align: "left", color: palette.ink, halo: true });
  if (!probe || !state) return;

  const lit = probe.index.map((feature, k) => tileOf(plot, at(tilings, k), feature));
  lit.forEach((tile, k) => {
    sheet.rectangle(tile, { color: colorOf(k), opacity: 0.26 / crowding });
  });
  lit.forEach((tile, k) => {
    sheet.outline(tile, { color: colorOf(k), width: 0.24 / crowding });
  });

  const point = place(plot, ...pointOf(state));
  drawAgent(sheet, point);
  if (!value) return;
  const above = Math.min(...lit.map((tile) => tile.top)) - 0.9 * em;
  const below = Math.max(...lit.map((tile) => tile.bottom)) + 0.9 * em;
  const y = above > space.top + 2 * em ? above : below;
  const text = `value ${fixed(sumOfActive({ snapshot, probe }), 2)}`;
  drawLabels(sheet, plot, [{ text, at: [point[0], y], color: palette.ink }]);
}
