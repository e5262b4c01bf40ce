/** Numbers that a picture asks the server for, beside what the stream brings. */

import { request } from "../../client/api";
import type { components } from "../../client/schema";
import { positionOf } from "../../client/snapshot";
import { useAnswer } from "../../workbench/use-answer";
import type { Run } from "../view";

export type Returns = components["schemas"]["Returns"];

/** The server takes a run's steps again to answer, and only this many. */
const MOST_STEPS = 200_000;

/** What the run's route `name` says of the moment on show. The last answer stays until the next. */
export function useInsight<T>(run: Run | undefined, name: string, when?: number): T | undefined {
  const moment = when ?? (run && positionOf(run.snapshot));
  const step = Math.min(run?.snapshot.steps ?? 0, MOST_STEPS);
  const ask =
    run && (() => request<T | null>("GET", `runs/${run.id}/${name}?step=${step}&optional=true`));
  return useAnswer(ask, `${run?.id} ${moment}`, `${name} ${run?.slot}`).answer ?? undefined;
}
