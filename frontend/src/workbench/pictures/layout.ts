/** Grids for any number of pictures. An area named "." is left empty. */

import type { Arrangement, Layout } from "../../scenes/scene";

/** In rems. Pictures that would be lower than this scroll instead. */
const LEAST_HEIGHT = 10;

const repeated = <T>(item: T, times: number): T[] => Array.from({ length: times }, () => item);

/** Rows of one height, which `storeys` pictures share from top to bottom. */
function rowTracks(count: number, storeys: number): string {
  return repeated(`minmax(${(LEAST_HEIGHT * storeys) / count}rem,1fr)`, count).join(" ");
}

/** Stretches lists to one length, by repeating their items. */
function evened(lists: string[][]): string[][] {
  const length = [...new Set(lists.map((list) => list.length))].reduce((a, b) => a * b, 1);
  return lists.map((list) => list.flatMap((item) => repeated(item, length / list.length)));
}

function chunked(items: string[], size: number): string[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** Rows of equal height, each shared equally among its areas. */
function inRows(rows: string[][]): Layout {
  const cells = evened(rows);
  return {
    columns: repeated("1fr", cells[0]?.length ?? 1).join(" "),
    rows: rowTracks(rows.length, rows.length),
    areas: cells.map((row) => row.join(" ")),
  };
}

/** Columns of the given widths, each shared equally among its areas. */
function inColumns(columns: string[][], widths: string): Layout {
  const cells = evened(columns);
  const [first = []] = cells;
  return {
    columns: widths,
    rows: rowTracks(first.length, Math.max(...columns.map((column) => column.length))),
    areas: first.map((_, row) => cells.map((column) => column[row]).join(" ")),
  };
}

/** The pictures of a single run. The first is the largest if it is odd, or needs the height. */
function mosaic(areas: string[], leadsTall: boolean): Layout {
  const [first = ".", ...rest] = areas;
  if (areas.length === 3) return inColumns([[first], rest], "1.3fr 1fr");
  if (areas.length === 4 && leadsTall) {
    const [wide, ...small] = rest;
    const areas = [`${first} ${wide} ${wide}`, `${first} ${small.join(" ")}`];
    return { columns: "1.5fr 1fr 1fr", rows: "1fr 1.25fr", areas };
  }
  if (areas.length === 5) return inColumns([[first], ...chunked(rest, 2)], "1.3fr 1fr 1fr");
  return inRows(chunked([first, ...rest], areas.length <= 4 ? 2 : 3));
}

/** `pictures` has a row for each kind of picture, with an area in it for each run. */
export function layoutsFor(
  pictures: string[][],
  curves: string[],
  leadsTall: boolean,
): Omit<Arrangement, "panels"> {
  const [first = []] = pictures;
  if (first.length <= 1) {
    const areas = [...pictures.flat(), ...curves];
    return { layout: mosaic(areas, leadsTall), squarishLayout: inRows(chunked(areas, 2)) };
  }
  const pairs = first.length === 4 && pictures.length === 1 ? chunked(first, 2) : pictures;
  const stacked = inRows([...pairs, ...chunked(curves, 2)]);
  if (pairs[0]?.length !== 2 || curves.length === 0) return { layout: stacked };
  const sides = [0, 1].map((side) => pairs.map((pair) => pair[side] ?? "."));
  return { layout: inColumns([...sides, curves], "1fr 1fr 1.15fr"), squarishLayout: stacked };
}
