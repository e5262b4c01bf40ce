import type { Amount, Frame, Moment, Problem } from "./types";

export interface Curve {
  x: number[];
  y: number[];
}

/** All that is known of a run at one moment: its frames so far, folded together. */
export interface Snapshot extends Omit<Frame, "problem" | "curves"> {
  problem: Problem;
  curves: Record<string, Curve>;
}

export function fold(previous: Snapshot | undefined, frame: Frame): Snapshot {
  const problem = frame.problem ?? previous?.problem;
  if (!problem) throw new Error("A stream must begin with its problem");
  const curves = { ...previous?.curves };
  for (const [name, { start, x, y }] of Object.entries(frame.curves)) {
    const kept = curves[name] ?? { x: [], y: [] };
    curves[name] = { x: kept.x.slice(0, start).concat(x), y: kept.y.slice(0, start).concat(y) };
  }
  return {
    ...frame,
    problem,
    curves,
    axes: frame.axes ?? previous?.axes ?? null,
    edits: frame.edits ?? previous?.edits,
    reference: frame.reference === undefined ? previous?.reference : frame.reference,
  };
}

export function hasEnded({ status }: Pick<Frame, "status">): boolean {
  return status !== "queued" && status !== "running" && status !== "paused";
}

export function isIterative({ problem }: Snapshot): boolean {
  return problem.curve_unit === "iterations";
}

/** What a run's timeline counts. */
export function unitOf(snapshot: Snapshot): "steps" | "iterations" {
  return isIterative(snapshot) ? "iterations" : "steps";
}

/** How far along its timeline a run is. */
export function positionOf(snapshot: Snapshot): number {
  return snapshot[unitOf(snapshot)];
}

export function momentOf(snapshot: Snapshot, position = positionOf(snapshot)): Moment {
  return isIterative(snapshot) ? { iteration: position } : { step: position };
}

/** So many steps or iterations, whichever the run counts. */
export function strides(snapshot: Snapshot, count: number): Amount {
  return isIterative(snapshot) ? { iterations: count } : { steps: count };
}

/** Whether the run learns which of several actions to take. */
export function hasChoices({ policy, problem }: Snapshot): boolean {
  return policy !== undefined && problem.actions.length > 1;
}

/** An iteration; or a step, if there are actions to watch being chosen; or else an episode. */
export function naturalStep(snapshot: Snapshot): Amount {
  if (isIterative(snapshot)) return { iterations: 1 };
  const byEpisode = snapshot.problem.curve_unit === "episodes" && !hasChoices(snapshot);
  return byEpisode ? { episodes: 1 } : { steps: 1 };
}

/** Whether two runs learn the same kind of thing about the same states. */
export function areComparable(one: Snapshot, other: Snapshot): boolean {
  const outline = ({ problem, policy }: Snapshot) =>
    JSON.stringify([problem.dimensions, problem.curve_unit, !policy]);
  return outline(one) === outline(other);
}
