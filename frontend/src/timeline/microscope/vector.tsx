import type { Sparse } from "../../client/types";
import { Figure } from "../../controls/figure";
import { Canvas } from "../../drawing/canvas";
import { runColor } from "../../drawing/colors";
import { level, plotIn } from "../../drawing/plot";
import type { Sheet } from "../../drawing/sheet";
import { brief, exact } from "../../format";
import { at, extent } from "../../numbers";
import { drawBars } from "../../views/parts/columns";

const SMALL = { size: 0.85 };
const FEWEST_SLOTS = 8;

interface Props {
  name: string;
  vector: Sparse;
  slot: number;
}

/** The nonzero entries of a vector, side by side, numbered from 1. */
export function Vector({ name, vector, slot }: Props) {
  const { count, value } = vector;
  const [low, high] = count > 0 ? extent(value).map(brief) : [];
  const span = low === high ? `at ${low}` : `from ${low} to ${high}`;
  const facts = count > 0 ? `${exact(count)} nonzero, ${span}` : "all zero";
  return (
    <Figure
      title={
        <>
          {name} <small>{facts}</small>
        </>
      }
    >
      <Canvas summary={`${name}: ${facts}.`} draw={(sheet) => draw(sheet, vector, slot)} />
    </Figure>
  );
}

function draw(sheet: Sheet, { index, value }: Sparse, slot: number): void {
  const { em, width, height, palette } = sheet;
  const box = { left: 0, top: 0.3 * em, right: width, bottom: height - 1.3 * em };
  const slots = Math.max(value.length, FEWEST_SLOTS);
  const range = value.length > 0 ? extent([0, ...value]) : ([0, 1] as const);
  const plot = plotIn(box, { range: [0.5, slots + 0.5] }, { range });
  drawBars(sheet, plot, value, [-0.42, 0.42], { color: runColor(palette, slot) });
  sheet.line(level(plot, plot.y(0)), { color: palette.muted });

  const stride = Math.ceil((3.4 * em * slots) / width);
  for (
    let i = Math.floor(stride / 2);
    i < Math.min(index.length, slots - stride / 2 + 0.5);
    i += stride
  ) {
    sheet.text(`#${at(index, i) + 1}`, [plot.x(i + 1), height - 0.55 * em], SMALL);
  }
}
