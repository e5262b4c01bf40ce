import type { Problem } from "../client/types";
import { Canvas } from "../drawing/canvas";
import { actionColor } from "../drawing/colors";
import type { Sheet } from "../drawing/sheet";
import { brief, fixed } from "../format";
import { at, mix } from "../numbers";
import { drawActionMark } from "./parts/action-key";
import { type Mind, useMind } from "./parts/insight";
import type { ViewProps } from "./view";

/** Decimals give way to whole digits, so that a value never reaches the action's name. */
const written = (value: number) =>
  Math.abs(value) < 1000 ? fixed(value, Math.abs(value) < 100 ? 2 : 1) : brief(value);
const percent = (chance: number) => `${Math.round(100 * chance)}%`;

/** The value of each action in the present state, and its chance of being taken. */
export function Choices({ run }: ViewProps) {
  const { problem } = run.snapshot;
  const mind = useMind(run, false);
  const chances = mind?.chances?.map((chance, a) => `${problem.actions[a]} ${percent(chance)}`);
  return (
    <Canvas
      summary={`The chances of the next action: ${chances?.join(", ") ?? "not yet known"}.`}
      draw={(sheet) => draw(sheet, problem, mind)}
    />
  );
}

function draw(sheet: Sheet, problem: Problem, mind: Mind | undefined): void {
  const { width, height, em, palette } = sheet;
  const count = problem.actions.length;
  const row = Math.min((height - 1.5 * em) / count, 2.2 * em);
  const valueEnd = 8.2 * em;
  const lane = { left: valueEnd + 0.8 * em, right: width - 2.7 * em };

  sheet.text("value", [valueEnd, 0.8 * em], { align: "right" });
  sheet.text("chance", [lane.left, 0.8 * em], { align: "left" });
  problem.actions.forEach((name, action) => {
    const y = 1.5 * em + (action + 0.5) * row;
    const color = actionColor(palette, action, count);
    const bar = { ...lane, top: y - 0.33 * row, bottom: y + 0.33 * row };
    drawActionMark(sheet, [0.5 * em, y], problem, action, 0.35 * em, color);
    sheet.text(name, [1.2 * em, y], { align: "left", color: palette.ink });
    sheet.outline(bar, { color: palette.grid });
    if (!mind?.action_values || !mind.chances) return;
    const chance = at(mind.chances, action);
    const lettering = { align: "right", color: palette.ink, bold: chance > 1 / count } as const;
    sheet.text(written(at(mind.action_values, action)), [valueEnd, y], lettering);
    sheet.rectangle({ ...bar, right: mix([lane.left, lane.right], chance) }, { color });
    sheet.text(percent(chance), [width - 0.2 * em, y], lettering);
  });
}
