/** Questions about specs, which the server answers with runs of its own. */

import { useLayoutEffect, useState } from "preact/hooks";
import { request } from "../../client/api";
import { explain, Refusal } from "../../client/refusal";
import type { components } from "../../client/schema";
import { RETRY_MS } from "../../client/stream";
import type { Spec } from "../../client/types";
import { useIsFollowing, useRelayed } from "../../hall/relay";

export type Profile = components["schemas"]["Profile"];
export type Repeats = components["schemas"]["Repeats"];

const MOST_KEPT = 100;

/** The same question always has the same answer. Views that ask it at once share one request. */
const asked = new Map<string, Promise<unknown>>();

function ask<T>(path: string, body: object): Promise<T> {
  const key = JSON.stringify([path, body]);
  const answer = asked.get(key) ?? request<T>("POST", path, body);
  asked.set(key, answer);
  answer.catch(() => asked.delete(key));
  for (const oldest of [...asked.keys()].slice(0, -MOST_KEPT)) asked.delete(oldest);
  return answer as Promise<T>;
}

interface Replies<T> {
  /** Those that have come so far, in order. */
  answers: T[];
  /** The answers to the questions before these. */
  previous: T[];
  trouble?: string;
}

/** The answers to questions about specs, which are asked one after another. */
export function useAnswers<T>(path: string, bodies: object[]): Replies<T> {
  const [replies, setReplies] = useState<Replies<T>>({ answers: [], previous: [] });
  const isFollowing = useIsFollowing();
  useLayoutEffect(() => {
    if (isFollowing) return;
    let isWanted = true;
    async function askInTurn() {
      const answers: T[] = [];
      for (let body = bodies[0]; body && isWanted; body = bodies[answers.length]) {
        try {
          answers.push(await ask<T>(path, body));
          if (isWanted) setReplies(({ previous }) => ({ answers: [...answers], previous }));
        } catch (error) {
          if (isWanted) setReplies((now) => ({ ...now, trouble: explain(error) }));
          if (error instanceof Refusal) return;
          await new Promise((resume) => setTimeout(resume, RETRY_MS));
        }
      }
    }
    setReplies(({ answers, previous }) => ({
      answers: [],
      previous: answers.length === bodies.length ? answers : previous,
    }));
    askInTurn();
    return () => {
      isWanted = false;
    };
  }, [path, JSON.stringify(bodies)]);
  return { ...replies, answers: useRelayed(path, replies.answers).slice(0, bodies.length) };
}

/** A spec with some of its approximator's settings changed. */
export function withApproximator(spec: Spec, settings: object): Spec {
  return { ...spec, approximator: { ...spec.approximator, ...settings } };
}

/** Asks for a batch method's first fit to each of so many datasets. */
export function firstFits(spec: Spec, datasets: number): object {
  return { ...spec, stop: { iterations: 1 }, seeds: datasets };
}
