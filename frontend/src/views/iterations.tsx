import type { Snapshot } from "../client/snapshot";
import { Canvas } from "../drawing/canvas";
import { actionColor } from "../drawing/colors";
import { place, plotIn } from "../drawing/plot";
import type { Box, Sheet } from "../drawing/sheet";
import { at, type Range } from "../numbers";
import { mistakesOf, rowOf, stateAxis } from "./parts/line";
import type { ViewProps } from "./view";

type Iteration = NonNullable<Snapshot["history"]>[number];

/** A small panel for each iteration so far: its action values and its policy. */
export function Iterations({ run: { snapshot }, range }: ViewProps & { range: Range }) {
  const history = (snapshot.history ?? []).filter(({ iteration }) => iteration > 0);
  const counts = history.map(({ policy }) => mistakesOf(rowOf(policy), snapshot).length);

  const draw = (sheet: Sheet) => {
    const [columns, rows] = gridFor(history.length);
    const [width, height] = [sheet.width / columns, sheet.height / rows];
    const gap = 0.25 * sheet.em;
    for (let k = 0; k < columns * rows; k++) {
      const [left, top] = [(k % columns) * width + gap, Math.floor(k / columns) * height + gap];
      const box = { left, top, right: left + width - 2 * gap, bottom: top + height - 2 * gap };
      const entry = history[k];
      sheet.rectangle(box, { color: sheet.palette.grid, opacity: entry ? 0.45 : 0.2 });
      if (entry) drawPanel(sheet, box, snapshot, entry, range);
      else drawNumber(sheet, box, k + 1, sheet.palette.truth);
    }
  };

  return (
    <Canvas
      summary={`Wrong states by iteration: ${counts.join(", ") || "none yet"}.`}
      draw={draw}
    />
  );
}

function gridFor(panels: number): [columns: number, rows: number] {
  if (panels <= 6) return [3, 2];
  return panels <= 12 ? [4, 3] : [5, 4];
}

function drawNumber(sheet: Sheet, { left, top }: Box, iteration: number, color: string): void {
  const corner = [left + 0.3 * sheet.em, top + 0.7 * sheet.em] as const;
  sheet.text(String(iteration), corner, { align: "left", bold: true, color });
}

/** The first and last of each unbroken stretch among ascending states. */
function stretchesOf(states: number[]): Range[] {
  const lasts = states.filter((state, i) => states[i + 1] !== state + 1);
  return states
    .filter((state, i) => states[i - 1] !== state - 1)
    .map((first, i) => [first, at(lasts, i)]);
}

function drawPanel(sheet: Sheet, box: Box, snapshot: Snapshot, entry: Iteration, range: Range) {
  const { em, palette } = sheet;
  const { actions } = snapshot.problem;
  const colorOf = (action: number) => actionColor(palette, action, actions.length);
  const strip = box.bottom - 0.45 * em;
  const area = { ...box, top: box.top + 0.4 * em, bottom: strip - 0.3 * em };
  const plot = plotIn(area, stateAxis(snapshot), { range });
  const slotsOf = ([first, last]: Range) => ({
    left: plot.x(first - 0.5),
    right: plot.x(last + 0.5) + 0.5,
  });
  const policy = rowOf(entry.policy);
  const states = policy.map((_, i) => i + 1);
  const stride = Math.ceil(states.length / (box.right - box.left));
  const traced = states.filter((_, i) => i % stride === 0);
  const table = entry.action_values as number[][];

  sheet.clipped({ ...box, top: box.top + 1.3 * em }, () => {
    for (const a of actions.keys()) {
      const color = colorOf(a);
      const line = traced.map((state) => place(plot, state, at(at(table, state - 1), a)));
      sheet.line(line, { color, width: 0.12 });
      for (const stretch of stretchesOf(states.filter((_, i) => policy[i] === a))) {
        sheet.rectangle({ ...slotsOf(stretch), top: strip, bottom: box.bottom }, { color });
      }
    }
  });

  const mistakes = mistakesOf(policy, snapshot);
  for (const stretch of stretchesOf(mistakes)) {
    sheet.rectangle(
      { ...slotsOf(stretch), top: area.bottom, bottom: strip - 1 },
      { color: palette.agent },
    );
  }
  drawNumber(sheet, box, entry.iteration, palette.ink);
  const isWide = box.right - box.left > 5.4 * em;
  const [wrong, right] = isWide ? [" wrong", "optimal"] : ["×", "✓"];
  sheet.text(
    mistakes.length > 0 ? mistakes.length + wrong : right,
    [box.right - 0.3 * em, box.top + 0.7 * em],
    { align: "right", size: 0.92, color: mistakes.length > 0 ? palette.agent : palette.ink },
  );
}
