import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "../client/playback";
import { FULL_SPEED } from "../client/ramp";
import { Session } from "../client/session";
import { at } from "../numbers";
import { useScene } from "../scenes/library";
import type { Scene } from "../scenes/scene";
import { panelsOf, readSettings, specsOf } from "../scenes/settings";
import type { Run } from "../views/view";
import { PanelView } from "./panel";

/** A finished run stays on the server this long, for views that have questions about it. */
const LINGER_MS = 15_000;

/** Thumbnails take turns, so that the gallery never has more than one scene learning. */
let turn = Promise.resolve();

/** The runs that the thumbnail shows, at full speed up to its stop. */
function learn(scene: Scene, signal: AbortSignal): Promise<Run[] | undefined> {
  const { area, stop } = scene.thumbnail;
  const all = specsOf(scene, readSettings(scene).settings);
  const slots = scene.panels.find((panel) => panel.area === area)?.runs ?? [...all.keys()];
  const specs = slots.map((slot) => ({ ...at(all, slot), ...(stop && { stop }) }));
  const asRun = (picture: Picture, i: number): Run => {
    const slot = at(slots, i);
    return { ...picture, slot, label: at(scene.runs, slot).label };
  };
  return new Promise((resolve) => {
    let linger: number | undefined;
    const close = () => {
      signal.removeEventListener("abort", close);
      clearTimeout(linger);
      session.close();
      resolve(undefined);
    };
    const finish = (runs?: Run[]) => {
      linger ??= setTimeout(close, LINGER_MS);
      resolve(runs);
    };
    const session: Session = new Session({ playing: true, cursor: scene.cursor }, () => {
      if (session.refusals.some(Boolean)) finish();
      else if (session.ended && !session.stale) finish(session.pictures.map(asRun));
    });
    signal.addEventListener("abort", close);
    session.start(specs, FULL_SPEED);
  });
}

/** One of a scene's own panels, which is worked out once it scrolls into view. */
export function Thumbnail({ id }: { id: string }) {
  const ref = useRef<HTMLDivElement>(null);
  const [isInView, setInView] = useState(false);
  const [runs, setRuns] = useState<Run[]>();
  const scene = useScene(isInView || runs ? id : undefined);

  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setInView(entries.at(-1)?.isIntersecting ?? false),
      { rootMargin: "200px" },
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (!scene || scene.runs.length === 0) return;
    const wanted = new AbortController();
    const abort = () => wanted.abort();
    turn = turn.then(async () => {
      if (!wanted.signal.aborted) setRuns(await learn(scene, wanted.signal));
    });
    addEventListener("pagehide", abort);
    return () => {
      removeEventListener("pagehide", abort);
      abort();
    };
  }, [scene]);

  const panels = scene ? panelsOf(scene, readSettings(scene).settings) : [];
  const panel = panels.find(({ area }) => area === scene?.thumbnail.area);
  const cursor = scene?.cursor && { state: scene.cursor, move() {} };
  return (
    <div ref={ref} class="thumbnail" inert>
      {panel && <PanelView panel={panel} runs={runs ?? []} cursor={cursor} />}
    </div>
  );
}
