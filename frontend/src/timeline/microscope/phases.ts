/** The phases of one iteration of a batch method: a line of pseudocode each, and what came of it. */

import { hasChoices, type Snapshot } from "../../client/snapshot";
import type { Update } from "../../client/types";
import { brief, counted, exact } from "../../format";

const tex = String.raw;

/** A picture of the run before or after the iteration, by its id in the workbench; or the change. */
export type Exhibit = { of: "before" | "after"; ids: string[] } | "change";

export interface Phase {
  name: string;
  tex: string;
  facts: string;
  exhibits: Exhibit[];
}

const VALUES = ["values", "q", "surface"];
const x = tex`\mathbf x`;
const sums = (matrix: string, target: string) =>
  tex`\mathbf A \leftarrow \textstyle\sum ${matrix},\quad \mathbf b \leftarrow \sum ${target}`;

const OF_RETURNS = sums(tex`${x}\,${x}^\top`, tex`${x}\,G`);
const OF_STEPS = sums(tex`${x}\,(${x} - \gamma\,${x}')^\top`, tex`${x}\,R`);
const SUMS: Record<string, string> = {
  lsmc: OF_RETURNS,
  lsmc_pi: OF_RETURNS,
  bellman_residual: sums(
    tex`(${x} - \gamma ${x}')(${x} - \gamma ${x}')^\top`,
    tex`(${x} - \gamma ${x}')\,R`,
  ),
};

function data(before: Snapshot, after: Snapshot): Phase {
  const gathered = after.steps - before.steps;
  return {
    name: "Data",
    tex: tex`\text{Take the transitions } (S, A, R, S')`,
    facts:
      gathered > 0
        ? `${counted(gathered, "new transition")}.`
        : `Nothing new is gathered: it has ${counted(after.steps, "transition")} already.`,
    exhibits: [{ of: "before", ids: VALUES }],
  };
}

function learning({ system, samples, metrics }: Snapshot, { rule, change }: Update): Phase[] {
  const exhibits: Exhibit[] = [{ of: "after", ids: VALUES }, "change"];
  const isResidual = rule === "bellman_residual";
  if (system) {
    const solution = tex`(\mathbf A + \varepsilon \mathbf I)^{-1}\,\mathbf b`;
    const size = exact(system.size);
    return [
      {
        name: "Matrix",
        tex: SUMS[rule] ?? OF_STEPS,
        facts: `${size} × ${size}, summed over ${counted(system.samples, "sample")}. Its condition number is ${brief(system.condition)}.`,
        exhibits: [
          { of: "after", ids: ["matrix"] },
          { of: "after", ids: ["eigenvalues"] },
        ],
      },
      {
        name: "Solve",
        tex: isResidual
          ? tex`\text{Move } \mathbf w \text{ toward } ${solution}`
          : tex`\mathbf w \leftarrow ${solution}`,
        facts: `${counted(change.weights.count, "weight")} changed.`,
        exhibits,
      },
    ];
  }
  if (rule === "lsmc") {
    const gradient = tex`\tfrac1n \textstyle\sum (G - \mathbf w^\top ${x})\,${x}`;
    const facts = `${counted(change.weights.count, "weight")} changed.`;
    const step = tex`\mathbf w \leftarrow \mathbf w + \alpha\,${gradient}`;
    return [{ name: "Descend", tex: step, facts, exhibits }];
  }
  const { fit_error } = metrics;
  return [
    {
      name: "Targets",
      tex: tex`y \leftarrow R + \gamma \max_a \hat q(S', a)`,
      facts: `${counted(samples?.targets.length ?? 0, "target")} on show. They ${isResidual ? "move with" : "hold still during"} the fit.`,
      exhibits: [{ of: "after", ids: ["targets"] }],
    },
    {
      name: "Fit",
      tex: tex`\text{Fit } \hat q \text{ to lower } \textstyle\sum [\,y - \hat q(S, A)]^2`,
      facts:
        fit_error === undefined ? "" : `The fit misses its targets by ${brief(fit_error)} (RMS).`,
      exhibits,
    },
  ];
}

function policy({ change }: Update): Phase {
  const states = change.policy?.flat() ?? [];
  const changed = states.filter(Boolean).length;
  return {
    name: "Policy",
    tex: tex`\pi(s) \leftarrow \arg\max_a \hat q(s, a)`,
    facts: `The greedy action changed in ${exact(changed)} of the ${exact(states.length)} states drawn.`,
    exhibits: [
      { of: "before", ids: ["policy"] },
      { of: "after", ids: ["policy"] },
    ],
  };
}

export function phasesOf(before: Snapshot, after: Snapshot, update: Update): Phase[] {
  return [
    data(before, after),
    ...learning(after, update),
    ...(hasChoices(after) ? [policy(update)] : []),
  ];
}
