import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../client/session";
import { positionOf } from "../client/snapshot";
import { detailOf } from "../scenes/detail";
import type { Scene } from "../scenes/scene";
import type { Settings } from "../scenes/settings";
import { PROBES } from "./following";
import type { Lectern } from "./lectern";
import type { Opening } from "./use-opening";
import { lastingTally } from "./votes";

/** Shows a scene to the class for as long as it is open. Returns their votes, if there is a class. */
export function usePresenting(
  lectern: Lectern | undefined,
  { scene, settings, session }: { scene: Scene; settings: Settings; session: Session },
  { showing, phase: question }: Opening,
): number[] | undefined {
  const { pictures, cursor = null } = session;
  const probes = pictures.map(({ probe }) => probe);

  useLayoutEffect(() => {
    lectern?.show({
      scene: scene.id,
      showing,
      settings,
      cursor,
      runs: pictures.map(({ id, isPast, snapshot }) => ({
        id,
        position: isPast ? positionOf(snapshot) : null,
      })),
      brief: detailOf(scene) === "brief",
      question,
    });
  });
  useLayoutEffect(() => {
    lectern?.pass(PROBES, cursor && probes.length > 0 ? probes : undefined);
  }, [probes.length, ...probes]);
  useLayoutEffect(() => () => lectern?.show(undefined), []);

  const { followers, tally = [], showing: heard } = lectern?.attendance ?? {};
  const last = useRef<number[] | undefined>(undefined);
  if (heard !== showing) return undefined;
  last.current = question === "open" ? tally : lastingTally(tally, last.current);
  return followers || last.current.some(Boolean) ? last.current : undefined;
}
