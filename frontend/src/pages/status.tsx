/** The progress and outcome of runs, in words. */

import type { Playback } from "../client/playback";
import { isIterative } from "../client/snapshot";
import { RECONNECTING } from "../client/stream";
import { Prose } from "../controls/prose";
import { counted } from "../format";
import type { Run } from "../views/view";

const ENDINGS: Record<string, string> = {
  converged: "converged",
  cycling: "the policies cycle",
};

/** A `brief` one counts only what the run's curves do. */
export function Progress({ run, brief = false }: { run: Run | undefined; brief?: boolean }) {
  if (!run) return <p class="progress">starting…</p>;
  const { status, reason, fitting } = run.snapshot;
  const state = status === "finished" ? (ENDINGS[reason ?? ""] ?? status) : status;
  const isWaiting = status === "finished" && run.isSceneLearning;
  return (
    <p class="progress">
      {amountOf(run, brief)}
      {status !== "running" && status !== "queued" && !isWaiting && <b> · {state}</b>}
      {fitting != null && <progress aria-label="Fitting" value={fitting} />}
    </p>
  );
}

/** A scene's progress is that of a run that counts steps, if it has one. */
export function SceneProgress({ runs }: { runs: Run[] }) {
  const counter = runs.find(({ snapshot }) => snapshot.problem.curve_unit === "steps");
  return <Progress run={counter ?? runs[0]} />;
}

function amountOf({ snapshot, spec }: Run, brief: boolean): string {
  const { steps, episodes, iterations, problem } = snapshot;
  if (isIterative(snapshot)) return `iteration ${iterations}`;
  if (problem.curve_unit === "steps") return counted(steps, "step");
  const { kind, max_steps } = spec.environment;
  if (kind === "target" || max_steps === 1) return counted(steps, "sample");
  if (brief) return counted(episodes, "episode");
  return `${counted(episodes, "episode")} · ${counted(steps, "step")}`;
}

interface Props {
  playback: Playback;
  runs: Run[];
  note: string;
  complaints: string[];
}

/** The small print, unless there is something more pressing to say. */
export function SmallPrint({ warning, note }: { warning: string; note: string }) {
  return (
    <p class={warning ? "notice warning" : "notice"} role="status">
      <Prose text={warning || note} />
    </p>
  );
}

export function Notice({ playback, runs, note, complaints }: Props) {
  return <SmallPrint warning={troubleOf(playback, runs) || complaints.join(" ")} note={note} />;
}

function troubleOf({ offline, refusals, rewinder }: Playback, runs: Run[]): string {
  if (offline) return RECONNECTING;
  if (rewinder.trouble) return `It could not be rewound: ${rewinder.trouble}`;
  const refused = refusals.findIndex(Boolean);
  if (refused >= 0) {
    const whom = refusals.every(Boolean) || !runs[refused] ? "" : ` ${runs[refused].label}`;
    return `The server refused${whom}: ${refusals[refused]?.message}`;
  }
  return failuresOf(runs);
}

export function failuresOf(runs: Run[]): string {
  const failures = runs.flatMap(({ label, snapshot: { status, reason } }) =>
    status === "diverged" || status === "failed" ? `${label} ${status}. ${reason}` : [],
  );
  return failures.join(" ");
}
