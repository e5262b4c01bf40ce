/** Each incremental rule as a class would write it, in TeX. */

import type { Update } from "../../client/types";

const tex = String.raw;

/** How a rule writes the value that it moves, and the one that it looks ahead to. */
export interface Notation {
  now: string;
  next: string;
  /** The importance ratio, which is left out on-policy. */
  rho: string;
}

export interface Line {
  tex: string;
  /** The line is lit in a step that only acts, or in one that changes the weights. */
  litBy?: "acting" | "updating";
}

/** Rules whose updates are of a step earlier than the present one. */
const DELAYED: Record<string, string> = {
  n_step: tex`_\tau`,
  monte_carlo: "_t",
  lambda_return: "_t",
};

export function isDelayed({ rule }: Update): boolean {
  return rule in DELAYED;
}

export function hasRatioInTarget({ rule }: Update): boolean {
  return rule === "monte_carlo" || rule === "lambda_return";
}

export function notationOf({ rule, change, updates }: Update, isOffPolicy: boolean): Notation {
  const when = DELAYED[rule] ?? "";
  const rho = isOffPolicy || updates?.rho.some((rho) => rho !== 1) ? tex`\rho\,` : "";
  if (!change.action_values) return { now: tex`\hat v(S${when})`, next: tex`\hat v(S')`, rho };
  const next = rule === "q_learning" ? tex`\max_a \hat q(S', a)` : tex`\hat q(S', A')`;
  return { now: tex`\hat q(S${when}, A${when})`, next, rho };
}

const w = tex`\mathbf w \leftarrow \mathbf w`;

function learning({ rule, algorithm }: Update, { now, next, rho }: Notation): Line[] {
  const error = { tex: tex`\delta \leftarrow R + \gamma\,${next} - ${now}` };
  const update = (sum: string): Line => ({ tex: `${w} + ${sum}`, litBy: "updating" });
  const weighted = (sum: string) => (rho ? tex`\rho\,[${sum}]` : sum);
  const indented = (line: Line) => ({ ...line, tex: tex`\quad ${line.tex}` });
  const toward = (when: string, target: string, ratio = "") => [
    { tex: when },
    indented({ tex: target }),
    indented(update(tex`\alpha\,${ratio}[G - ${now}]\,\nabla ${now}`)),
  ];
  const atTheEnd = tex`\text{If the episode is over, for each of its steps } t\text{:}`;
  const corrected = rho && tex`\text{, corrected by } \rho`;

  switch (rule) {
    case "monte_carlo":
      return toward(atTheEnd, tex`G \leftarrow R_{t+1} + \gamma R_{t+2} + \cdots ${corrected}`);
    case "lambda_return":
      return toward(
        atTheEnd,
        tex`G \leftarrow \text{the } \lambda\text{-return from } t ${corrected}`,
      );
    case "n_step":
      return toward(
        tex`\text{For each step } \tau \text{ whose } ${algorithm.n} \text{ rewards are in:}`,
        tex`G \leftarrow R_{\tau+1} + \cdots + \gamma^{n-1} R_{\tau+n} + \gamma^n\,${next}`,
        rho,
      );
    case "td_lambda": {
      const trace =
        algorithm.trace === "replacing"
          ? tex`${rho}\gamma\lambda\,\mathbf z\text{, with the active features set to }${rho || 1}`
          : weighted(tex`\gamma\lambda\,\mathbf z + \nabla ${now}`);
      return [
        error,
        { tex: tex`\mathbf z \leftarrow ${trace}` },
        update(tex`\alpha\,\delta\,\mathbf z`),
      ];
    }
    case "true_online": {
      const trace = tex`\gamma\lambda\,\mathbf z + \alpha\,(1 - ${rho}\gamma\lambda\,\mathbf z^\top\mathbf x)\,\mathbf x`;
      return [
        error,
        { tex: tex`\mathbf z \leftarrow ${weighted(trace)}` },
        update(tex`\delta\,\mathbf z + (V - V_\text{old})(\mathbf z - \alpha\,${rho}\mathbf x)`),
      ];
    }
    case "tdc":
      return [
        error,
        update(
          tex`\alpha\,${rho}[\delta\,\mathbf x - \gamma\,(\mathbf h^\top\mathbf x)\,\mathbf x']`,
        ),
        {
          tex: tex`\mathbf h \leftarrow \mathbf h + \beta\,${rho}(\delta - \mathbf h^\top\mathbf x)\,\mathbf x`,
        },
      ];
    case "residual_gradient":
      return [error, update(tex`\alpha\,${rho}\delta\,[\nabla ${now} - \gamma\nabla ${next}]`)];
    default:
      return [error, update(tex`\alpha\,${rho}\delta\,\nabla ${now}`)];
  }
}

/** Expected updates take no step in the world. */
const EXPECTED: Line[] = [
  { tex: tex`\text{For every state } s \text{, from the model:}` },
  { tex: tex`\quad \mathbf u(s) \leftarrow \text{the rule’s mean update from } s` },
  { tex: tex`${w} + \alpha \sum_s \mu(s)\,\mathbf u(s)`, litBy: "updating" },
];

export function pseudocode(update: Update, notation: Notation): Line[] {
  if (!update.transition) return EXPECTED;
  const choosesNext = update.change.action_values && update.rule !== "q_learning";
  const act = tex`\text{Take } A \text{, observe } R \text{ and } S'`;
  return [
    { tex: choosesNext ? tex`${act} \text{, and choose } A'` : act, litBy: "acting" },
    ...learning(update, notation),
    { tex: tex`S \leftarrow S'${choosesNext ? tex`,\; A \leftarrow A'` : ""}` },
  ];
}
