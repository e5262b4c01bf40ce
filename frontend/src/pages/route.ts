/** Addresses live in the hash, as `#/walk?groups=20`, so the page works under any path. */

import { useLayoutEffect, useState } from "preact/hooks";
import { queryOf } from "../client/api";
import type { Moment, Origin, Spec } from "../client/types";

export interface Route {
  page: string;
  query: URLSearchParams;
  /** Counts navigations, so that following a link always opens its page afresh. */
  visit: number;
}

function currentRoute(visit: number): Route {
  const [page = "", query] = location.hash.replace(/^#\/?/, "").split("?");
  return { page, query: new URLSearchParams(query), visit };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => currentRoute(0));
  useLayoutEffect(() => {
    function navigate() {
      setRoute(({ visit }) => currentRoute(visit + 1));
      scrollTo(0, 0);
    }
    addEventListener("hashchange", navigate);
    return () => removeEventListener("hashchange", navigate);
  }, []);
  return route;
}

export function linkTo(page: string, settings: Record<string, unknown> = {}): string {
  const query = queryOf(settings);
  return query.size > 0 ? `#/${page}?${query}` : `#/${page}`;
}

/** Runs on the server side by side, now or at one moment. */
export function linkToRuns(ids: string[], moment?: Moment): string {
  return linkTo(`run/${ids.join("+")}`, moment);
}

export function linkToWorkbench(specs: Spec[]): string {
  return linkTo("workbench", { runs: JSON.stringify(specs) });
}

/** A scene whose runs carry on from others, as in `from=id` or `from=id:step:500`. */
export function linkToFork(scene: string, settings: object, origins: Origin[]): string {
  const names = origins.map(({ id, ...at }) => [id, ...Object.entries(at).flat()].join(":"));
  return linkTo(scene, { ...settings, from: names.join(" ") });
}

export function readOrigins(query: URLSearchParams): Origin[] {
  const names = query.get("from")?.split(" ").filter(Boolean) ?? [];
  return names.map((name) => {
    const [id = "", unit, position] = name.split(":");
    return { id, ...((unit === "step" || unit === "iteration") && { [unit]: Number(position) }) };
  });
}
