import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { explain } from "../client/refusal";

const LEAST_INTERVAL_MS = 60;

interface Reply<T> {
  answer?: T | undefined;
  trouble?: string | undefined;
}

/**
 * The server's latest answer to a question about a run that keeps changing.
 * It asks again when `version` changes, but never has two requests under way.
 */
export function useAnswer<T>(ask: (() => Promise<T>) | undefined, version: string): Reply<T> {
  const [reply, setReply] = useState<Reply<T>>({});
  const [answered, setAnswered] = useState<string>();
  const isAsking = useRef(false);

  useLayoutEffect(() => {
    if (!ask || isAsking.current || answered === version) return;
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
        }, LEAST_INTERVAL_MS),
      );
  });
  return ask ? reply : {};
}
