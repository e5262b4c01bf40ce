/** Grids of numbers, drawn as small images scaled up. */

import { compact } from "../format";
import { at, extent, type Range } from "../numbers";
import type { Rgb } from "./colors";
import type { Plot } from "./plot";
import type { Box, Sheet } from "./sheet";

const scratch = document.createElement("canvas");

/** Fills a box with `grid[i][j]`, i rightwards and j upwards. */
export function paint(
  sheet: Sheet,
  box: Box,
  grid: number[][],
  colorOf: (value: number) => Rgb,
  isSmooth = false,
): void {
  const image = new ImageData(grid.length, at(grid, 0).length);
  image.data.fill(255);
  const { data, width, height } = image;
  for (let i = 0; i < width; i++) {
    const column = at(grid, i);
    for (let j = 0; j < height; j++) {
      const [color, pixel] = [colorOf(column[j] ?? 0), 4 * (i + width * (height - 1 - j))];
      data[pixel] = color[0];
      data[pixel + 1] = color[1];
      data[pixel + 2] = color[2];
    }
  }
  scratch.width = image.width;
  scratch.height = image.height;
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  sheet.context.globalAlpha = 1;
  sheet.context.imageSmoothingEnabled = isSmooth;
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

/** A colour key along a level line, with the ends of its range on either side. */
export function drawKey(
  sheet: Sheet,
  { left, right }: Pick<Box, "left" | "right">,
  y: number,
  range: Range,
  colorOf: (share: number) => Rgb,
): void {
  const { em } = sheet;
  const small = { size: 0.92 };
  const [low, high] = [compact(range[0]), compact(range[1])];
  const room = (text: string) => Math.max(1.5 * em, sheet.measure(text, small) + 0.3 * em);
  const bar = {
    left: left + room(low),
    right: right - room(high),
    top: y - 0.3 * em,
    bottom: y + 0.3 * em,
  };
  const shares = Array.from({ length: 64 }, (_, i) => [i / 63]);
  paint(sheet, bar, shares, colorOf);
  sheet.outline(bar, { color: sheet.palette.grid });
  sheet.text(low, [bar.left - 0.3 * em, y], { ...small, align: "right" });
  sheet.text(high, [bar.right + 0.3 * em, y], { ...small, align: "left" });
}
