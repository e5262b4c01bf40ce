/** An update rule with one step's numbers written into it, in TeX. The server did the sums. */

import type { Update } from "../../client/types";
import { at, clamp, peak } from "../../numbers";
import { hasRatioInTarget, isDelayed, type Notation } from "./pseudocode";

const tex = String.raw;
const DIGITS = { usual: 4, most: 8 };

const orderOf = (value: number) => Math.floor(Math.log10(Math.abs(value)));

/** A number that δ is made from is written to the same decimal place, so that the sum works out. */
function plain(value: number, delta = value): string {
  const extra = value && delta ? orderOf(value) - orderOf(delta) : 0;
  const near = Number(value.toPrecision(clamp(DIGITS.usual + extra, [DIGITS.usual, DIGITS.most])));
  const isTiny = near !== 0 && Math.abs(near) < 1e-5;
  const [digits, power] = (
    isTiny || Math.abs(near) >= 1e7 ? near.toExponential() : `${near}`
  ).split("e");
  return power ? tex`${digits}{\cdot}10^{${Number(power)}}` : `${digits}`;
}

/** A number that follows an operator. */
function term(value: number, delta = value): string {
  return value < 0 ? `(${plain(value, delta)})` : plain(value, delta);
}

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
  const [target, estimate, error] = [
    last(updates.target),
    last(updates.estimate),
    last(updates.delta),
  ];
  const [delta, alpha] = [term(error), plain(last(updates.alpha))];
  const correction = term(last(updates.correction));
  const ratio = rho && !hasRatioInTarget(update) ? tex`${plain(last(updates.rho))} \times` : "";

  const changes: Record<string, string> = {
    td_lambda: tex`${alpha} \times ${delta}\;\mathbf z`,
    true_online: tex`${delta}\;\mathbf z + ${correction}\,(\mathbf z - ${ratio} ${alpha}\;\mathbf x)`,
    tdc: tex`${alpha} \times ${ratio} [${delta}\;\mathbf x - ${plain(gamma)} \times ${correction}\;\mathbf x']`,
    residual_gradient: tex`${alpha} \times ${ratio} ${delta}\;[\nabla ${now} - ${plain(gamma)}\,\nabla ${next}]`,
  };
  const ahead = tex`${plain(transition.reward, error)} + ${plain(gamma)} \times ${term(valueAhead(transition), error)}`;
  // The server rebuilds the target from δ, which can leave round-off where the target is 0.
  const shown = plain(Math.abs(target) < 1e-12 * Math.abs(estimate) ? 0 : target, error);
  return [
    tex`\text{target} &= ${isDelayed(update) ? "G" : ahead} = ${shown}`,
    tex`\delta &= ${shown} - ${term(estimate, error)} = \boxed{${plain(error)}}`,
    tex`\Delta\mathbf w &= ${changes[rule] ?? tex`${alpha} \times ${ratio} ${delta}\;\nabla ${now}`}`,
  ];
}
