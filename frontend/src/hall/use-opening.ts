import { useLayoutEffect, useState } from "preact/hooks";
import type { Lectern, Stage } from "./lectern";

export type Phase = NonNullable<Stage["question"]>;

/** One opening of a scene, which its votes belong to, and how far its question has got. */
export interface Opening {
  showing: string;
  phase: Phase;
}

/** A duplicated tab has the same history, but is an opening of its own. */
function openingBeforeReload(): Opening | null {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload" ? history.state : null;
}

/** A presenter who reloads carries on with the opening that the class has, and keeps its votes. */
export function useOpening(lectern: Lectern | undefined, firstPhase: Phase) {
  const [opening, setOpening] = useState<Opening>(() => {
    const before = openingBeforeReload();
    if (before && before.showing === lectern?.attendance.showing) return before;
    return { showing: Math.random().toString(36).slice(2), phase: firstPhase };
  });
  useLayoutEffect(() => history.replaceState(opening, ""), [opening]);
  const setPhase = (phase: Phase) => setOpening(({ showing }) => ({ showing, phase }));
  return [opening, setPhase] as const;
}
