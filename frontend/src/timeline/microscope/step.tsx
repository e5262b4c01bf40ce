import type { Problem, Update } from "../../client/types";
import { Figure } from "../../controls/figure";
import { counted, exact, rounded } from "../../format";
import { Formula } from "../../pages/formula";
import { areEqual, asDraft } from "../../specs/draft";
import { valueInWords } from "../../specs/names";
import type { Run } from "../../views/view";
import { Change, changeTitle } from "./change";
import { Listing } from "./listing";
import { hasRatioInTarget, isDelayed, notationOf, pseudocode } from "./pseudocode";
import { Vector } from "./vector";
import { working } from "./working";

function stateInWords(state: number[], { states, first_state }: Problem): string {
  if (states) return exact((state[0] ?? 1) + first_state - 1);
  return state.map(rounded).join(", ");
}

/** One step of an incremental method: what happened, the rule, its numbers, and what it changed. */
export function StepDetail({ run, update }: { run: Run; update: Update }) {
  const { transition, updates, features, trace, change } = update;
  const { problem } = run.snapshot;
  const { policy, behavior } = update.algorithm;
  const notation = notationOf(update, behavior != null && !areEqual(behavior, policy));
  const lines = pseudocode(update, notation);
  const hasLearnt = !updates || updates.count > 0;
  const gamma = Number(asDraft(run.spec).environment.gamma);
  const rows = working(update, notation, gamma);
  const action = change.action_values && (updates?.output.at(-1) ?? transition?.action);
  const state = updates?.state.at(-1) ?? transition?.state;

  return (
    <div class="specimen">
      <div class="reasoning">
        {transition && <Transition transition={transition} problem={problem} />}
        <Listing
          lines={lines.map(({ tex }) => tex)}
          lit={lines.findIndex(({ litBy }) => litBy === (hasLearnt ? "updating" : "acting"))}
        />
        <p>{remarkOn(update, problem, gamma, Boolean(notation.rho))}</p>
        {rows.length > 0 && (
          <div class="working">
            <Formula tex={`\\begin{aligned}${rows.join("\\\\")}\\end{aligned}`} />
          </div>
        )}
      </div>
      <div class="evidence">
        <Figure title={changeTitle(problem, action)}>
          <Change run={run} change={change} action={action} state={state} />
        </Figure>
        {features && <Vector name="Active features x" vector={features} slot={run.slot} />}
        {trace && trace.count > 0 && <Vector name="Trace z" vector={trace} slot={run.slot} />}
        <Vector name="Change in the weights Δw" vector={change.weights} slot={run.slot} />
      </div>
    </div>
  );
}

function remarkOn(update: Update, problem: Problem, gamma: number, hasRatio: boolean): string {
  const { updates, algorithm } = update;
  if (!updates) return `The mean of all updates, with α = ${valueInWords(algorithm.alpha)}.`;
  const [state, t] = [updates.state.at(-1), updates.t.at(-1)];
  if (!state) return "No update yet: the target needs rewards that are still to come.";
  const settings = Object.entries({
    α: updates.alpha.at(-1),
    γ: gamma,
    λ: algorithm.lambda || undefined,
    ρ: hasRatio && !hasRatioInTarget(update) ? updates.rho.at(-1) : undefined,
  }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}\u00a0=\u00a0${valueInWords(value)}`,
  );
  if (!isDelayed(update)) return `With ${settings.join(", ")}:`;
  const which = `for t = ${t}, in state ${stateInWords(state, problem)}, with ${settings.join(", ")}`;
  if (updates.count === 1) return `The update ${which}:`;
  return `${counted(updates.count, "update")}, whose sum is drawn. The last is ${which}:`;
}

function Transition({
  transition,
  problem,
}: {
  transition: NonNullable<Update["transition"]>;
  problem: Problem;
}) {
  const { state, action, reward, next_state, next_action, terminated, truncated } = transition;
  const next = stateInWords(next_state, problem) + (truncated ? " (cut off)" : "");
  const parts = Object.entries({
    S: stateInWords(state, problem),
    A: problem.actions[action],
    R: valueInWords(reward),
    "S′": terminated ? "terminal" : next,
    "A′": next_action === null ? undefined : problem.actions[next_action],
  });
  return (
    <dl class="transition" aria-label="The transition">
      {parts
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
