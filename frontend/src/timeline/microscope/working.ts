/** An update rule with one step's numbers written into it, in TeX. The server did the sums. */

import type { Update } from "../../client/types";
import { at, peak } from "../../numbers";
import { hasRatioInTarget, isDelayed, type Notation } from "./pseudocode";

const tex = String.raw;
const DIGITS = 5;

function plain(value: number): string {
  const near = Number(value.toPrecision(DIGITS));
  const isTiny = near !== 0 && Math.abs(near) < 1e-5;
  const [digits, power] = (
    isTiny || Math.abs(near) >= 1e7 ? near.toExponential() : `${near}`
  ).split("e");
  return power ? tex`${digits}{\cdot}10^{${Number(power)}}` : `${digits}`;
}

/** A number that follows an operator. */
const term = (value: number) => (value < 0 ? `(${plain(value)})` : plain(value));

/** The value that the target looked ahead to. A terminal state has none. */
function valueAhead({ next_values, next_action }: NonNullable<Update["transition"]>): number {
  if (!next_values) return 0;
  return next_action === null ? peak(next_values) : at(next_values, next_action);
}

/** The rows of an `aligned` block for the last update of a step. Empty if it made none. */
export function working(update: Update, { now, next, rho }: Notation, gamma: number): string[] {
  const { rule, transition, updates } = update;
  if (!transition || !updates?.count) return [];
  const last = (column: number[]) => at(column, -1);
  const [target, estimate] = [last(updates.target), last(updates.estimate)];
  const [delta, alpha] = [term(last(updates.delta)), plain(last(updates.alpha))];
  const correction = term(last(updates.correction));
  const ratio = rho && !hasRatioInTarget(update) ? tex`${plain(last(updates.rho))} \times` : "";

  const changes: Record<string, string> = {
    td_lambda: tex`${alpha} \times ${delta}\;\mathbf z`,
    true_online: tex`${delta}\;\mathbf z + ${correction}\,(\mathbf z - ${ratio} ${alpha}\;\mathbf x)`,
    tdc: tex`${alpha} \times ${ratio} [${delta}\;\mathbf x - ${plain(gamma)} \times ${correction}\;\mathbf x']`,
    residual_gradient: tex`${alpha} \times ${ratio} ${delta}\;[\nabla ${now} - ${plain(gamma)}\,\nabla ${next}]`,
  };
  const ahead = tex`${plain(transition.reward)} + ${plain(gamma)} \times ${term(valueAhead(transition))}`;
  // The server rebuilds the target from δ, which can leave round-off where the target is 0.
  const shown = plain(Math.abs(target) < 1e-12 * Math.abs(estimate) ? 0 : target);
  return [
    tex`\text{target} &= ${isDelayed(update) ? "G" : ahead} = ${shown}`,
    tex`\delta &= ${shown} - ${term(estimate)} = \boxed{${plain(last(updates.delta))}}`,
    tex`\Delta\mathbf w &= ${changes[rule] ?? tex`${alpha} \times ${ratio} ${delta}\;\nabla ${now}`}`,
  ];
}
