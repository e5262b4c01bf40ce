import { api } from "../client/api";
import type { Update } from "../client/types";
import { useAnswer } from "../client/use-answer";
import { Canvas } from "../drawing/canvas";
import { runColor } from "../drawing/colors";
import { boxOf, drawAxes, level, plotIn } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { fixed } from "../format";
import { at, clamp, peak, type Range } from "../numbers";
import { Placeholder } from "./parts/placeholder";
import type { Run, ViewProps } from "./view";

/** The choice after a step: the next state's action values, and the two that the targets use. */
interface Choice {
  values: number[];
  taken: number;
  best: number;
  sums: string[];
  verdict: string;
}

function choiceOf({ transition }: Update, { spec }: Run): Choice | undefined {
  if (!transition) return undefined;
  const { reward, next_values, next_action } = transition;
  const R = fixed(reward, 2);
  if (!next_values || next_action === null) {
    const verdict = "The game is over, so neither bootstraps";
    return { values: [], taken: -1, best: -1, sums: [R, R], verdict };
  }
  const gamma = spec.environment.gamma ?? 1;
  const isGreedy = at(next_values, next_action) === peak(next_values);
  const best = isGreedy ? next_action : next_values.indexOf(peak(next_values));
  const sums = [next_action, best].map((action) => {
    const q = at(next_values, action);
    return `${R} + ${gamma} × ${fixed(q, 2)} = ${fixed(reward + gamma * q, 2)}`;
  });
  const verdict = isGreedy ? "A′ is greedy: the targets agree" : "A′ explores: the targets differ";
  return { values: next_values, taken: next_action, best, sums, verdict };
}

/** The target of Sarsa's latest step, beside the one that Q-learning would have used. */
export function Targets({ run, range }: ViewProps & { range: Range }) {
  const step = run.snapshot.steps;
  const ask = step > 0 ? () => api.update(run.id, { step }) : undefined;
  const { answer } = useAnswer(ask, `${run.id} ${step}`);
  const choice = answer && choiceOf(answer, run);
  if (!choice) return <Placeholder text="after the first step" />;
  const [sarsa, q] = choice.sums;
  return (
    <Canvas
      summary={`Sarsa: ${sarsa}. Q-learning: ${q}. ${choice.verdict}.`}
      draw={(sheet) => draw(sheet, choice, run.snapshot.problem.actions, range)}
    />
  );
}

function draw(sheet: Sheet, choice: Choice, actions: string[], range: Range): void {
  const { em, palette, width, height } = sheet;
  const plot = plotIn(
    boxOf(sheet, { top: 2.4, bottom: 7 }),
    { range: [-0.5, actions.length - 0.5], ticks: [] },
    { label: "q(S′, a)", range },
  );
  const users = [
    { name: "Sarsa", mark: "taken", action: choice.taken, color: runColor(palette, 0) },
    { name: "Q-learning", mark: "max", action: choice.best, color: runColor(palette, 1) },
  ];
  drawAxes(sheet, plot);
  sheet.line(level(plot, plot.y(0)), { color: palette.muted });
  actions.forEach((name, a) => {
    sheet.text(name, [plot.x(a), plot.bottom + 0.8 * em], { color: palette.ink });
    const value = choice.values[a];
    if (value === undefined) return;
    const own = users.filter(({ action }) => action === a);
    const colors = own.length > 0 ? own.map(({ color }) => color) : [palette.truth];
    colors.forEach((color, k) => {
      const edge = (part: number) => plot.x(a - 0.3 + (0.6 * part) / colors.length);
      const bar = { left: edge(k), right: edge(k + 1), top: plot.y(value), bottom: plot.y(0) };
      sheet.clipped(plot, () => sheet.rectangle(bar, { color }));
    });
  });

  const size = Math.min(1.45, width / (19 * em));
  users.forEach(({ name, mark, action, color }, k) => {
    const y = height - (4.2 - 1.7 * k) * em;
    if (action >= 0) {
      const top = plot.y(clamp(at(choice.values, action), [0, range[1]]));
      const lines = k === 0 && choice.taken === choice.best ? 1.9 : 0.8;
      sheet.text(mark, [plot.x(action), top - lines * em], { color, bold: true, halo: true });
    }
    sheet.text(name, [0, y], { align: "left", color, bold: true, size });
    sheet.text(at(choice.sums, k), [plot.right, y], { align: "right", color, size });
  });
  const color = choice.taken === choice.best ? palette.muted : palette.agent;
  sheet.text(choice.verdict, [width / 2, height - 0.8 * em], {
    color,
    bold: true,
    size: 0.85 * size,
  });
}
