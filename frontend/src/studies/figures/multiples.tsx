/** Many small pictures on one sheet, with their rows and columns named. */

import { Canvas } from "../../drawing/canvas";
import { runColor, tints } from "../../drawing/colors";
import { estimateStroke, truthStroke } from "../../drawing/marks";
import { place, plotIn } from "../../drawing/plot";
import { drawGrid, drawKey } from "../../drawing/raster";
import type { Box, Sheet } from "../../drawing/sheet";
import { counted, exact } from "../../format";
import { at, extent, mix } from "../../numbers";
import { rowOf } from "../../views/parts/line";
import { gridOf, pointOf } from "../../views/parts/plane";
import type { Watched } from "../api";

/** The box of one cell in a grid, with a gap around it. */
function cellOf(
  { em }: Sheet,
  box: Box,
  [column, columns]: [number, number],
  [row, rows]: [number, number],
): Box {
  const across = (share: number) => mix([box.left, box.right], share / columns);
  const down = (share: number) => mix([box.top, box.bottom], share / rows);
  const gap = 0.25 * em;
  return {
    left: across(column) + gap,
    right: across(column + 1) - gap,
    top: down(row) + gap,
    bottom: down(row + 1) - gap,
  };
}

/** A column for each run and a row for each moment, with the estimate before the truth. */
export function Fits({ runs }: { runs: Watched[] }) {
  const range = extent(
    runs.flatMap(({ moments }) => moments.flatMap(({ values }) => rowOf(values))),
  );

  function draw(sheet: Sheet) {
    const { em, width, height, palette } = sheet;
    const box = { left: 4.2 * em, top: 1.4 * em, right: width, bottom: height - 1.5 * em };
    for (const [column, { label, moments, axes, reference }] of runs.entries()) {
      const x = axes?.[0] ?? [];
      const color = runColor(palette, column);
      for (const [row, { values, episodes }] of moments.entries()) {
        const cell = cellOf(sheet, box, [column, runs.length], [row, moments.length]);
        const plot = plotIn(
          { ...cell, right: cell.right - 0.04 * width },
          { range: extent(x) },
          { range },
        );
        const line = (values: number[]) => values.map((value, i) => place(plot, at(x, i), value));
        if (reference?.values) sheet.line(line(rowOf(reference.values)), truthStroke(palette));
        sheet.line(line(rowOf(values)), estimateStroke(color));
        if (row === 0)
          sheet.text(label, [mix([plot.left, plot.right], 0.5), 0.7 * em], { color, bold: true });
        if (column === 0) {
          sheet.text(exact(episodes), [3.6 * em, mix([cell.top, cell.bottom], 0.5)], {
            align: "right",
            color: palette.ink,
          });
        }
      }
    }
    sheet.text("samples", [3.6 * em, 0.7 * em], { align: "right" });
    sheet.text("Value by state, over the target in grey", [width / 2, height - 0.6 * em]);
  }

  const moments = counted(at(runs, 0).moments.length, "moment");
  return (
    <Canvas summary={`The fits of ${counted(runs.length, "run")}, at ${moments}.`} draw={draw} />
  );
}

/** For each run, how far an update spreads from each of the probed states. */
export function Footprints({ runs, probes }: { runs: Watched[]; probes: number[][] }) {
  function draw(sheet: Sheet) {
    const { em, width, height, palette } = sheet;
    const colorOf = tints(palette, runColor(palette, 0));
    const columns = width > 30 * em ? probes.length : Math.ceil(probes.length / 2);
    const rows = Math.ceil(probes.length / columns);
    const side = Math.min(width / columns, ((height - 3 * em) / runs.length - 2 * em) / rows);
    const storey = rows * side + 2 * em;
    const [left, start] = [
      (width - columns * side) / 2,
      (height - 3 * em - runs.length * storey) / 2,
    ];

    for (const [r, { label, footprints, axes, problem }] of runs.entries()) {
      const top = start + r * storey + 2 * em;
      const box = { left, right: left + columns * side, top, bottom: top + rows * side };
      const axis = (d: number) => ({
        range: [at(problem.dimensions, d).low, at(problem.dimensions, d).high] as const,
      });
      sheet.text(label, [left + 0.25 * em, top - 0.6 * em], {
        align: "left",
        color: palette.ink,
        bold: true,
      });
      for (const [i, footprint] of footprints.entries()) {
        const cell = cellOf(sheet, box, [i % columns, columns], [Math.floor(i / columns), rows]);
        const plot = plotIn(cell, axis(0), axis(1));
        drawGrid(sheet, plot, axes ?? [], gridOf(footprint), colorOf);
        sheet.outline(plot, { color: palette.muted });
        sheet.dot(place(plot, ...pointOf(at(probes, i))), 0.2, { color: palette.agent });
      }
    }
    const y = start + runs.length * storey + em;
    drawKey(sheet, { left: width / 2 - 8 * em, right: width / 2 + 8 * em }, y, [0, 1], colorOf);
    sheet.text("Each state’s share of an update at the dot", [width / 2, y + 1.2 * em]);
  }

  const names = runs.map(({ label }) => label).join(" and ");
  return (
    <Canvas
      summary={`${names}: the footprints of ${counted(probes.length, "state")}.`}
      draw={draw}
    />
  );
}
