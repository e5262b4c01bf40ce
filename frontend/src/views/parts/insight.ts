/** Numbers that a picture asks the server for, beside what the stream brings. */

import { askAbout, request } from "../../client/api";
import type { components } from "../../client/schema";
import { positionOf } from "../../client/snapshot";
import { useAnswer } from "../../client/use-answer";
import type { Run } from "../view";
import { withApproximator } from "./answers";

export type Layer = components["schemas"]["Layer"];
export type Mind = components["schemas"]["Mind"];
export type Moves = components["schemas"]["Moves"];
export type Returns = components["schemas"]["Returns"];

/** The server takes a run's steps again to answer, and only this many. */
const MOST_STEPS = 200_000;

/** What the run's route `name` says of the moment on show. The last answer stays until the next. */
export function useInsight<T>(run: Run | undefined, name: string, when?: number): T | undefined {
  const moment = when ?? (run && positionOf(run.snapshot));
  const step = Math.min(run?.snapshot.steps ?? 0, MOST_STEPS);
  const ask = run && (() => askAbout<T>(run.id, `${name}?step=${step}`));
  return useAnswer(ask, `${run?.id} ${moment}`, `${name} ${run?.slot}`).answer;
}

/** What the agent had in mind, at about the step on show. Only some views draw the `credit`. */
export function useMind({ id, snapshot: { steps }, isPast }: Run, credit = true): Mind | undefined {
  const route = `mind?credit=${credit}${isPast ? `&step=${steps}` : ""}`;
  return useAnswer(() => askAbout<Mind>(id, route), `${id} ${steps}`, "mind").answer;
}

/** Some of the transitions that a batch method holds now. */
export function useMoves({ id, snapshot: { steps } }: Run): Moves | undefined {
  return useAnswer(() => askAbout<Moves>(id, "moves"), `${id} ${steps}`, "moves").answer;
}

/** The units of a network, at or just before the step on show. */
export function useLayers({ id, spec, snapshot: { steps, weights } }: Run) {
  const body = withApproximator(spec, { initial_weights: weights });
  return useAnswer(() => request<Layer[]>("POST", "runs/layers", body), `${id} ${steps}`);
}
