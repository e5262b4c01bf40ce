import { useLayoutEffect, useState } from "preact/hooks";
import { request } from "./api";
import { isVisitor } from "./identity";
import type { Wishes } from "./live-run";
import type { Ramp } from "./ramp";
import { explain, Refusal } from "./refusal";
import { Session } from "./session";
import { RETRY_MS } from "./stream";
import type { Origin, Spec } from "./types";

/** Calls `action` in the next animation frame, however often it is asked to. */
function oncePerFrame(action: () => void): () => void {
  let pending = false;
  return () => {
    if (pending) return;
    pending = true;
    requestAnimationFrame(() => {
      pending = false;
      action();
    });
  };
}

/** A playback that lives as long as the component, which is drawn again whenever it changes. */
export function usePlayback<P extends { close(): void }>(open: (onChange: () => void) => P): P {
  // Counted, because two animation frames can be given the same time.
  const [, setChanges] = useState(0);
  const [playback] = useState(() => open(oncePerFrame(() => setChanges((count) => count + 1))));
  useLayoutEffect(() => {
    const close = () => playback.close();
    const reopen = (event: PageTransitionEvent) => event.persisted && location.reload();
    addEventListener("pagehide", close);
    addEventListener("pageshow", reopen);
    return () => {
      removeEventListener("pagehide", close);
      removeEventListener("pageshow", reopen);
      close();
    };
  }, [playback]);
  return playback;
}

/** A phone in a pocket should not use a shared server, so a visitor's runs wait while out of sight. */
function pauseWhileHidden(session: Session): () => void {
  let wasPlaying = false;
  const onVisibility = () => {
    if (document.hidden) wasPlaying = session.playing && !session.ended && isVisitor();
    if (wasPlaying && document.hidden) session.pause();
    else if (wasPlaying) session.play();
  };
  document.addEventListener("visibilitychange", onVisibility);
  return () => document.removeEventListener("visibilitychange", onVisibility);
}

/** A session that restarts when `specs` is replaced. */
export function useSession(
  specs: Spec[],
  ramp: Ramp,
  wishes: Omit<Wishes, "pace">,
  origins?: Origin[],
): Session {
  const session = usePlayback((onChange) => new Session(wishes, onChange, origins));
  useLayoutEffect(() => session.start(specs, ramp), [session, specs, ramp]);
  useLayoutEffect(() => pauseWhileHidden(session), [session]);
  return session;
}

export type Act = (request: () => Promise<unknown>) => void;

/** Carries out what the user asks of the server, and holds the reason if that fails. */
export function useAction() {
  const [state, setState] = useState({ isBusy: false, trouble: "" });
  async function act(action: () => Promise<unknown>) {
    setState({ isBusy: true, trouble: "" });
    setState({ isBusy: false, trouble: await action().then(() => "", explain) });
  }
  return { ...state, act };
}

/**
 * An answer that is asked for again `delayAfter` each reply, until that gives undefined.
 * While the server is away it keeps the last answer, and goes on asking. A refusal ends it.
 * It starts again when `topic` changes.
 */
export function usePolled<T>(
  ask: () => Promise<T>,
  delayAfter: (answer: T) => number | undefined,
  topic?: string,
) {
  const [reply, setReply] = useState<{ answer?: T | undefined; trouble?: string }>({});
  const [round, setRound] = useState(0);
  useLayoutEffect(() => {
    let timer: number | undefined;
    let isWanted = true;
    async function poll() {
      let delay: number | undefined;
      try {
        const answer = await ask();
        if (isWanted) setReply({ answer });
        delay = delayAfter(answer);
      } catch (error) {
        if (isWanted) setReply(({ answer }) => ({ answer, trouble: explain(error) }));
        delay = error instanceof Refusal ? undefined : RETRY_MS;
      }
      if (isWanted && delay !== undefined) timer = setTimeout(poll, delay);
    }
    poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [round, topic]);
  return { ...reply, refresh: () => setRound((round) => round + 1) };
}

/** An answer that is asked for until it comes. */
export function useFetched<T>(ask: () => Promise<T>) {
  return usePolled(ask, () => undefined);
}

const fetched = new Map<string, unknown>();

/** Something that never changes while the server runs. It is asked for until it arrives. */
export function useLasting<T>(path: string | undefined): T | undefined {
  async function load(): Promise<boolean> {
    if (path && !fetched.has(path)) fetched.set(path, await request("GET", path));
    return true;
  }
  usePolled(
    () => load().catch(() => false),
    (hasArrived) => (hasArrived ? undefined : RETRY_MS),
    path,
  );
  return path ? (fetched.get(path) as T | undefined) : undefined;
}

/** Whether runs should begin by themselves. */
export function playsAtOnce(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
