/** A session's progress and outcome, in words. */

import type { Session } from "../client/session";
import { isIterative, type Snapshot } from "../client/snapshot";
import { counted } from "../format";
import { at } from "../numbers";
import type { Scene } from "../scenes/scene";

interface Props {
  scene: Scene;
  session: Session;
}

const ENDINGS: Record<string, string> = {
  converged: "converged",
  cycling: "the policies cycle",
};

export function Progress({ scene, session }: Props) {
  const snapshot = session.pictures[0]?.snapshot;
  if (!snapshot) return <p class="progress">starting…</p>;
  const { status, reason } = snapshot;
  const state = status === "finished" ? (ENDINGS[reason ?? ""] ?? status) : status;
  return (
    <p class="progress">
      {amountOf(snapshot, scene.speed.unit)}
      {status !== "running" && status !== "queued" && <b> · {state}</b>}
    </p>
  );
}

function amountOf(snapshot: Snapshot, unit: string): string {
  const { steps, episodes, iterations } = snapshot;
  if (isIterative(snapshot)) return `iteration ${iterations}`;
  if (unit === "samples") return counted(steps, "sample");
  return `${counted(episodes, "episode")} · ${counted(steps, "step")}`;
}

/** The scene's small print, unless there is something more pressing to say. */
export function Notice({ scene, session, complaints }: Props & { complaints: string[] }) {
  const warning = troubleOf(scene, session) || complaints.join(" ");
  return (
    <p class={warning ? "notice warning" : "notice"} role="status">
      {warning || scene.note}
    </p>
  );
}

function troubleOf(scene: Scene, session: Session): string {
  if (session.offline) return "The connection to the server is lost. Reconnecting…";
  if (session.refusal) return `The server refused: ${session.refusal}`;
  const failures = session.pictures.flatMap(({ snapshot: { status, reason } }, i) =>
    status === "diverged" || status === "failed"
      ? `${at(scene.runs, i).label} ${status}. ${reason}`
      : [],
  );
  return failures.join(" ");
}
