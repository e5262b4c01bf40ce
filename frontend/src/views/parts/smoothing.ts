import type { Curve, Snapshot } from "../../client/snapshot";
import { remembered } from "../../remembered";
import type { Run } from "../view";

const MOST_EPISODES = 25;

/** Early on, when learning is fast, a mean reaches back over only this share of the run so far. */
const MOST_SHARE = 0.2;

/** Each point stands for the episodes since the one before it, and is weighted by their number. */
const runningMean = remembered(({ x, y }: Curve): Curve => {
  const means = x.map((now, i) => {
    const reach = Math.min(MOST_EPISODES, MOST_SHARE * now);
    let [sum, from] = [0, now];
    for (let k = i; k >= 0 && now - from < reach; k--) {
      const until = from;
      from = k > 0 ? (x[k - 1] ?? 0) : 0;
      sum += (y[k] ?? 0) * (until - from);
    }
    return sum / (now - from);
  });
  return { x, y: means };
});

/** A run with one of its curves, and its ghost's, replaced by a running mean. */
export function smoothed(run: Run, name: string): Run {
  const smooth = (snapshot: Snapshot): Snapshot => {
    const curve = snapshot.curves[name];
    return curve ? { ...snapshot, curves: { [name]: runningMean(curve) } } : snapshot;
  };
  return { ...run, snapshot: smooth(run.snapshot), ghost: run.ghost && smooth(run.ghost) };
}
