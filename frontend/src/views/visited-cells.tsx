import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { rgbOf, runColor } from "../drawing/colors";
import { boxOf, drawAxes, level, plotIn, ticksOf, upright } from "../drawing/plot";
import { paint } from "../drawing/raster";
import type { Sheet } from "../drawing/sheet";
import { exact } from "../format";
import { at, mix } from "../numbers";
import { Placeholder } from "./parts/placeholder";
import type { Run, ViewProps } from "./view";

type Bins = [number, number, number, number];

/**
 * Every cell of a table over four axes: a grid of the first and third, with a grid of the other two
 * in each of its squares. The table starts at 0, so a cell with any other value has been visited.
 */
export function VisitedCells({ run }: ViewProps) {
  const bins = run.snapshot.problem.tilings?.[0]?.edges.map((edges) => edges.length - 1);
  if (bins?.length !== 4) return <Placeholder text="this needs a grid over four axes" />;
  const cells = cellsOf(run.snapshot, bins as Bins);
  const total = cells.length * at(cells, 0).length;
  const count = cells.reduce((sum, column) => column.reduce((a, b) => a + b, sum), 0);
  const share = exact(Number(((100 * count) / total).toPrecision(2)));
  const summary = `${share}% visited: ${exact(count)} of ${exact(total)} cells`;
  return (
    <Canvas
      summary={`${summary}.`}
      draw={(sheet) => draw(sheet, run, bins as Bins, cells, summary)}
    />
  );
}

/** 1 for a cell that has been visited, and 0 for any other. */
function cellsOf({ weights, problem }: Snapshot, [a, b, c, d]: Bins): number[][] {
  const size = a * b * c * d;
  const cells = Array.from({ length: a * b }, () => new Array<number>(c * d).fill(0));
  for (const action of problem.actions.keys()) {
    for (const [i, column] of cells.entries()) {
      const first = action * size + i * column.length;
      for (let j = 0; j < column.length; j++) if (weights[first + j] !== 0) column[j] = 1;
    }
  }
  return cells;
}

function draw(sheet: Sheet, run: Run, bins: Bins, cells: number[][], summary: string): void {
  const { em, palette } = sheet;
  const { dimensions } = run.snapshot.problem;
  const axis = (d: number) => {
    const { name, low, high } = at(dimensions, d);
    return { label: name, range: [low, high] as const, ticks: ticksOf({ range: [low, high] }, 4) };
  };
  const plot = plotIn(boxOf(sheet, { top: 1.8, right: 0.6 }), axis(0), axis(2));
  const color = runColor(palette, run.slot);
  const [unvisited, visited] = [rgbOf(palette.grid), rgbOf(color)];
  const cuts = (count: number) => Array.from({ length: count - 1 }, (_, i) => (i + 1) / count);

  paint(sheet, plot, cells, (cell) => (cell ? visited : unvisited));
  const rules = [
    ...cuts(bins[0]).map((share) => upright(plot, mix([plot.left, plot.right], share))),
    ...cuts(bins[2]).map((share) => level(plot, mix([plot.top, plot.bottom], share))),
  ];
  sheet.lines(rules, { color: palette.paper });
  drawAxes(sheet, plot, { grid: false });
  sheet.text(summary, [plot.left, 0.9 * em], { align: "left", color, bold: true, size: 1.1 });
}
