import { api } from "./api";
import type { Picture } from "./playback";
import { Refusal } from "./refusal";
import { fold, hasEnded, isIterative, naturalStep, type Snapshot } from "./snapshot";
import { follow, RETRY_MS } from "./stream";
import type { Amount, Frame, Pace, Probe, RunInfo, Spec } from "./types";

const NOT_FOUND = 404;
const ALREADY_ENDED = 409;

/** What the user wants of a run. */
export interface Wishes {
  playing: boolean;
  pace: Pace;
  /** The state to probe, if any. */
  cursor: number[] | undefined;
}

/**
 * One run on the server, kept in line with the user's wishes.
 *
 * Requests go out one at a time and each reads the newest wishes, so dragging never builds a
 * backlog. A lost connection is retried until it mends, and a run that the server has forgotten
 * is replayed to where it was: the same spec always gives the same numbers.
 */
export class LiveRun {
  snapshot: Snapshot | undefined;
  refusal: Refusal | undefined;
  offline = false;

  private probe: Probe | undefined;
  private launched: RunInfo | undefined;
  private info: RunInfo | undefined;
  private probed: { cursor: number[]; steps: number } | undefined;
  private requests = Promise.resolve();
  private retry: number | undefined;
  private unfollow: (() => void) | undefined;
  private closed = false;

  constructor(
    private readonly spec: Spec,
    private readonly wishes: Readonly<Wishes>,
    private readonly onChange: () => void,
  ) {
    this.enqueue(() => this.connect());
  }

  /** The step count in the server's last reply, which may be ahead of the stream. */
  get steps(): number {
    return this.info?.steps ?? 0;
  }

  /** Undefined until all that is to be drawn has arrived. */
  get picture(): Picture | undefined {
    const { launched, snapshot, probe } = this;
    if (!launched || !snapshot || (this.wishes.cursor && !probe)) return undefined;
    return { id: launched.id, written: this.spec, spec: launched.spec, snapshot, probe };
  }

  /** Sends whichever wishes the server has not yet heard. */
  sync(): Promise<void> {
    return this.enqueue(async () => {
      const { playing, pace } = this.wishes;
      await this.control((run) => run.pace !== pace && api.setPace(run.id, pace));
      await this.control((run) => playing && run.status === "paused" && api.resume(run.id));
      await this.control((run) => !playing && run.status !== "paused" && api.pause(run.id));
      await this.refreshProbe();
    });
  }

  step(amount = this.snapshot && naturalStep(this.snapshot)): Promise<void> {
    return this.enqueue(() =>
      this.control((run) => amount !== undefined && api.step(run.id, amount)),
    );
  }

  /** Stops watching, and deletes the run as soon as any launch under way has answered. */
  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
    this.unfollow?.();
    this.requests.then(() => this.info && api.remove(this.info.id)).catch(() => {}); // The server drops an unwatched ephemeral run by itself.
  }

  private enqueue(task: () => Promise<void>): Promise<void> {
    this.requests = this.requests
      .then(() => (this.closed || this.retry ? undefined : task()))
      .catch((error) => this.fail(error));
    return this.requests;
  }

  private async control(send: (run: RunInfo) => Promise<RunInfo> | false): Promise<void> {
    if (!this.info || hasEnded(this.info) || (this.snapshot && hasEnded(this.snapshot))) return;
    this.info = (await send(this.info)) || this.info;
  }

  private async refreshProbe(): Promise<void> {
    const { cursor } = this.wishes;
    if (!cursor || !this.info || !this.snapshot) return;
    const { steps } = this.snapshot;
    if (this.probed?.cursor === cursor && this.probed.steps === steps) return;
    this.probe = await api.probe(this.info.id, cursor);
    this.probed = { cursor, steps };
    this.onChange();
  }

  private async connect(): Promise<void> {
    const { id } = await (this.info ? this.rejoin(this.info.id) : this.launch());
    if (this.closed) return;
    this.unfollow = follow(
      id,
      (frame) => this.receive(frame),
      () => this.reconnect(RETRY_MS),
    );
  }

  private async rejoin(id: string): Promise<RunInfo> {
    this.info = await api.join(id);
    return this.info;
  }

  private async launch(): Promise<RunInfo> {
    const { playing, pace } = this.wishes;
    const replay = this.snapshot && progressOf(this.snapshot);
    const paused = !playing || replay !== undefined;
    this.info = await api.launch({ ...this.spec, pace, paused, ephemeral: true });
    this.launched = this.info;
    if (replay) this.info = await api.step(this.info.id, replay);
    return this.info;
  }

  private receive(frame: Frame): void {
    this.snapshot = fold(this.snapshot, frame);
    if (this.offline) this.sync();
    else this.enqueue(() => this.refreshProbe());
    this.offline = false;
    this.onChange();
  }

  private fail(error: unknown): void {
    if (!(error instanceof Refusal)) {
      this.reconnect(RETRY_MS);
    } else if (error.status === NOT_FOUND && this.info) {
      this.info = undefined;
      this.reconnect(0);
    } else if (error.status !== ALREADY_ENDED || !this.info || this.offline) {
      this.refusal = error;
      this.offline = false;
      this.onChange();
    }
  }

  private reconnect(delay: number): void {
    if (this.closed || this.retry) return;
    this.unfollow?.();
    this.offline = true;
    this.retry = setTimeout(() => {
      this.retry = undefined;
      this.enqueue(() => this.connect());
    }, delay);
    this.onChange();
  }
}

function progressOf(snapshot: Snapshot): Amount | undefined {
  const { steps, iterations } = snapshot;
  if (isIterative(snapshot)) return iterations > 0 ? { iterations } : undefined;
  return steps > 0 ? { steps } : undefined;
}
