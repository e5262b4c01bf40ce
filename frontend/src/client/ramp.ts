import { at, mix, shareOf } from "../numbers";
import type { Pace } from "./types";

/** Paces at given moments of play, in order. An empty ramp is full speed from the start. */
export type Ramp = { seconds: number; pace: number }[];

export const FULL_SPEED: Ramp = [];

/** The pace after so many seconds of play. Between two moments it changes geometrically. */
export function paceAt(ramp: Ramp, seconds: number): Pace {
  const next = ramp.findIndex((moment) => moment.seconds > seconds);
  if (next <= 0) return ramp.at(next)?.pace ?? null;
  const [from, to] = [at(ramp, next - 1), at(ramp, next)];
  const share = shareOf([from.seconds, to.seconds], seconds);
  const pace = Math.exp(mix([Math.log(from.pace), Math.log(to.pace)], share));
  return Number(pace.toPrecision(2));
}
