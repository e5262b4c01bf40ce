import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isVisitor } from "../client/identity";
import { explain } from "../client/refusal";
import { useIsFollowing, useRelayed } from "../hall/relay";

const leastIntervalMs = () => (isVisitor() ? 300 : 60);

interface Reply<T> {
  answer?: T | undefined;
  trouble?: string | undefined;
}

/**
 * The server's latest answer to a question about a run that keeps changing.
 * It asks again when `version` changes, but never has two requests under way.
 * A follower is given the presenter's answer of that `name`, which must be unique in its panel.
 */
export function useAnswer<T>(
  ask: (() => Promise<T>) | undefined,
  version: string,
  name = "answer",
): Reply<T> {
  const isFollowing = useIsFollowing();
  const [reply, setReply] = useState<Reply<T>>({});
  const [answered, setAnswered] = useState<string>();
  const isAsking = useRef(false);

  useLayoutEffect(() => {
    if (!ask || isFollowing || isAsking.current || answered === version) return;
    isAsking.current = true;
    ask()
      .then(
        (answer) => setReply({ answer }),
        (error) => setReply({ trouble: explain(error) }),
      )
      .then(() =>
        setTimeout(() => {
          isAsking.current = false;
          setAnswered(version);
        }, leastIntervalMs()),
      );
  });
  const [answer] = useRelayed(name, ask && reply.answer != null ? [reply.answer] : []);
  return ask ? { answer, trouble: reply.trouble } : {};
}
