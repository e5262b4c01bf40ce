/** What the presenter's pictures ask the server is passed on to the class, who then need not ask. */

import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";

export interface Relay {
  /** The presenter's end. Undefined takes an answer back. */
  pass?(topic: string, answer: unknown): void;
  /** A follower's end. */
  readonly received?: ReadonlyMap<string, unknown>;
}

export const RelayContext = createContext<Relay | undefined>(undefined);

/** The panel that a picture is in, which sets its answers apart from those of others. */
export const AreaContext = createContext<string | undefined>(undefined);

export function useIsFollowing(): boolean {
  return useContext(RelayContext)?.received !== undefined;
}

/** Passes on these answers if the page is presenting, and swaps them for the presenter's if following. */
export function useRelayed<T>(name: string, own: T[]): T[] {
  const [relay, area] = [useContext(RelayContext), useContext(AreaContext)];
  const topic = (i: number) => `${area} ${name} ${i}`;
  const pass = (answers: unknown[]) => {
    if (area) for (const [i, answer] of answers.entries()) relay?.pass?.(topic(i), answer);
  };
  useLayoutEffect(() => () => pass(own.map(() => undefined)), [name, own.length]);
  useLayoutEffect(() => pass(own));
  if (!relay?.received) return own;
  const answers: T[] = [];
  while (relay.received.has(topic(answers.length))) {
    answers.push(relay.received.get(topic(answers.length)) as T);
  }
  return answers;
}
