/** Grids for any number of pictures. An area named "." is left empty. */

import type { Layout } from "../../scenes/scene";

export interface Grid extends Layout {
  /** How many pictures stand above one another, at most. */
  storeys: number;
}

const repeated = <T>(item: T, times: number): T[] => Array.from({ length: times }, () => item);
const tracks = (count: number) => repeated("1fr", count).join(" ");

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
function inRows(rows: string[][]): Grid {
  const cells = evened(rows);
  return {
    columns: tracks(cells[0]?.length ?? 1),
    rows: tracks(rows.length),
    areas: cells.map((row) => row.join(" ")),
    storeys: rows.length,
  };
}

/** Columns of the given widths, each shared equally among its areas. */
function inColumns(columns: string[][], widths: string): Grid {
  const cells = evened(columns);
  const [first = []] = cells;
  return {
    columns: widths,
    rows: tracks(first.length),
    areas: first.map((_, row) => cells.map((column) => column[row]).join(" ")),
    storeys: Math.max(...columns.map((column) => column.length)),
  };
}

/** The pictures of a single run. The first is the largest if it is odd, or needs the height. */
function mosaic(areas: string[], leadsTall: boolean): Grid {
  const [first = ".", ...rest] = areas;
  if (areas.length === 3) return inColumns([[first], rest], "1.3fr 1fr");
  if (areas.length === 4 && leadsTall) {
    const [wide, ...small] = rest;
    const areas = [`${first} ${wide} ${wide}`, `${first} ${small.join(" ")}`];
    return { columns: "1.5fr 1fr 1fr", rows: "1fr 1.25fr", areas, storeys: 2 };
  }
  if (areas.length === 5) return inColumns([[first], ...chunked(rest, 2)], "1.3fr 1fr 1fr");
  return inRows(chunked([first, ...rest], areas.length <= 4 ? 2 : 3));
}

/** `pictures` has a row for each kind of picture, with an area in it for each run. */
export function gridFor(pictures: string[][], curves: string[], leadsTall: boolean): Grid {
  const [first = []] = pictures;
  if (first.length <= 1) return mosaic([...pictures.flat(), ...curves], leadsTall);
  const pairs = first.length === 4 && pictures.length === 1 ? chunked(first, 2) : pictures;
  if (pairs[0]?.length !== 2 || curves.length === 0) {
    return inRows([...pairs, ...chunked(curves, 2)]);
  }
  const sides = [0, 1].map((side) => pairs.map((pair) => pair[side] ?? "."));
  return inColumns([...sides, curves], "1fr 1fr 1.15fr");
}
