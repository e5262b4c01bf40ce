import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useIsFollowing, useRelayed } from "../hall/relay";
import { isVisitor } from "./identity";
import { explain, Refusal, wasCalledOff } from "./refusal";
import { RETRY_MS } from "./stream";

const leastIntervalMs = () => (isVisitor() ? 300 : 60);

interface Reply<T> {
  answer?: T | undefined;
  trouble?: string | undefined;
}

/**
 * The server's latest answer to a question about a run that keeps changing.
 * It asks again when `version` changes, but never has two requests under way.
 * While the server is away it keeps the last answer, and goes on asking.
 * A follower is given the presenter's answer of that `name`, which must be unique in its panel.
 */
export function useAnswer<T>(
  ask: (() => Promise<T>) | undefined,
  version: string,
  name = "answer",
): Reply<T> {
  const isFollowing = useIsFollowing();
  const [reply, setReply] = useState<Reply<T>>({});
  const [answered, setAnswered] = useState<{ version?: string }>({});
  const isAsking = useRef(false);

  useLayoutEffect(() => {
    if (!ask || isFollowing || isAsking.current || answered.version === version) return;
    isAsking.current = true;
    const rest = (delay: number, done: typeof answered) =>
      setTimeout(() => {
        isAsking.current = false;
        setAnswered(done);
      }, delay);
    ask().then(
      (answer) => {
        setReply({ answer });
        rest(leastIntervalMs(), { version });
      },
      (error) => {
        if (wasCalledOff(error)) return rest(0, { version });
        const isLost = !(error instanceof Refusal);
        setReply(({ answer }) => ({ ...(isLost && { answer }), trouble: explain(error) }));
        if (isLost) rest(RETRY_MS, {});
        else rest(leastIntervalMs(), { version });
      },
    );
  });
  const [answer] = useRelayed(name, ask && reply.answer != null ? [reply.answer] : []);
  return ask ? { answer, trouble: reply.trouble } : {};
}
