/** Grids of numbers, drawn as small images scaled up. */

import { compact } from "../format";
import { at, extent, type Range } from "../numbers";
import type { Rgb } from "./colors";
import type { Plot } from "./plot";
import type { Box, Sheet } from "./sheet";

const scratch = document.createElement("canvas");

/** Fills a box with `grid[i][j]`, i rightwards and j upwards. */
function paint(sheet: Sheet, box: Box, grid: number[][], colorOf: (value: number) => Rgb): void {
  const image = new ImageData(grid.length, at(grid, 0).length);
  image.data.fill(255);
  grid.forEach((column, i) => {
    column.forEach((value, j) => {
      image.data.set(colorOf(value), 4 * (i + image.width * (image.height - 1 - j)));
    });
  });
  scratch.width = image.width;
  scratch.height = image.height;
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  sheet.context.globalAlpha = 1;
  sheet.context.imageSmoothingEnabled = false;
  sheet.context.drawImage(scratch, box.left, box.top, box.right - box.left, box.bottom - box.top);
}

/** The span of equal cells that are centred on these coordinates. */
function cellSpan(coordinates: number[]): Range {
  const [first, last] = extent(coordinates);
  const half = (last - first) / (coordinates.length - 1) / 2;
  return [first - half, last + half];
}

export function drawGrid(
  sheet: Sheet,
  plot: Plot,
  axes: number[][],
  grid: number[][],
  colorOf: (value: number) => Rgb,
): void {
  const [[x0, x1], [y0, y1]] = [cellSpan(at(axes, 0)), cellSpan(at(axes, 1))];
  const cells = { left: plot.x(x0), right: plot.x(x1), bottom: plot.y(y0), top: plot.y(y1) };
  sheet.clipped(plot, () => paint(sheet, cells, grid, colorOf));
}

/** A colour key under a plot's axis, with the ends of its range on either side. */
export function drawKey(sheet: Sheet, plot: Box, range: Range, colorOf: (share: number) => Rgb) {
  const { em } = sheet;
  const y = plot.bottom + 2.1 * em;
  const bar = {
    left: plot.left + 1.5 * em,
    right: plot.right - 1.5 * em,
    top: y - 0.3 * em,
    bottom: y + 0.3 * em,
  };
  const shares = Array.from({ length: 64 }, (_, i) => [i / 63]);
  paint(sheet, bar, shares, colorOf);
  sheet.outline(bar, { color: sheet.palette.grid });
  sheet.text(compact(range[0]), [bar.left - 0.3 * em, y], { align: "right", size: 0.92 });
  sheet.text(compact(range[1]), [bar.right + 0.3 * em, y], { align: "left", size: 0.92 });
}
