/** The workbench's state, as it is kept in the address. */

import type { Catalog, Slice } from "../client/types";
import { linkTo } from "../pages/route";
import { kindOf } from "../specs/catalog";
import { type Draft, isTable, MOST_RUNS, PARTS } from "../specs/draft";

const FIRST_RUN: Draft = {
  environment: { kind: "mountain_car" },
  approximator: { kind: "tiles" },
  algorithm: { kind: "sarsa" },
};

/** How runs are looked at. What is left out is chosen to suit them. */
export interface Viewing {
  show?: string[] | undefined;
  slice?: Slice | undefined;
}

function parsed(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

function isDraft(catalog: Catalog, value: unknown): value is Draft {
  return PARTS.every((name) => {
    const part = isTable(value) && value[name];
    return isTable(part) && typeof part.kind === "string" && kindOf(catalog, name, part.kind);
  });
}

/** The runs in a query, with a complaint if they had to be replaced. */
export function readRuns(catalog: Catalog, query: URLSearchParams) {
  const runs = query.has("runs") ? parsed(query.get("runs")) : [FIRST_RUN];
  const isList = Array.isArray(runs) && runs.length > 0 && runs.length <= MOST_RUNS;
  if (isList && runs.every((run) => isDraft(catalog, run))) return { runs, complaints: [] };
  const complaint = `The link must hold 1 to ${MOST_RUNS} runs of kinds that this server has; starting afresh.`;
  return { runs: [FIRST_RUN], complaints: [complaint] };
}

export function readViewing(query: URLSearchParams): Viewing {
  const slice = parsed(query.get("slice"));
  const isSlice = isTable(slice) && Array.isArray(slice.plane) && slice.plane.length === 2;
  return { show: query.get("show")?.split(" "), slice: isSlice ? (slice as Slice) : undefined };
}

/** The moment that a link names, if it names one. */
export function readPosition(query: URLSearchParams): number | undefined {
  const text = query.get("step") ?? query.get("iteration") ?? "";
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

/** Puts the state in the address bar, without adding to the history. */
export function keepInAddress(page: string, { show, slice }: Viewing, more: object): void {
  const link = linkTo(page, {
    ...more,
    ...(show && { show: show.join(" ") }),
    ...(slice && { slice: JSON.stringify(slice) }),
  });
  history.replaceState(null, "", link);
}
