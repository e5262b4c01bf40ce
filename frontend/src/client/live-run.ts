import { api } from "./api";
import { asEdited, withTuning } from "./edits";
import type { Picture } from "./playback";
import { ALREADY_ENDED, INVALID, isRefusal, NOT_FOUND, Refusal, TOO_MANY } from "./refusal";
import {
  fold,
  hasEnded,
  naturalStep,
  positionOf,
  type Snapshot,
  strides,
  unitOf,
} from "./snapshot";
import { type Detail, follow, RETRY_MS, staggeredRetryMs } from "./stream";
import type { Fork, Frame, Origin, Pace, Probe, RunInfo, Spec, Tuning } from "./types";

/** The server drops a run that goes unwatched for a minute, and the stream of an ended one closes. */
const REVISIT_MS = 20_000;

/** Learning changes little of what a probe tells, so while the cursor rests it is renewed seldom. */
const PROBE_MS = 1000;

/** What the user wants of a run. */
export interface Wishes {
  playing: boolean;
  pace: Pace;
  /** The state to probe, if any. */
  cursor: number[] | undefined;
  detail?: Detail;
}

/**
 * One run on the server, kept in line with the user's wishes.
 *
 * Requests go out one at a time and each reads the newest wishes, so dragging never builds a
 * backlog. A lost connection is retried until it mends, and a run that the server has forgotten
 * is replayed to where it was: the same spec and edits always give the same numbers.
 */
export class LiveRun {
  snapshot: Snapshot | undefined;
  refusal: Refusal | undefined;
  /** Why the server has no room for its stream, for now. */
  crowding: Refusal | undefined;
  offline = false;
  /** Its spec, with the values that it has been tuned to. */
  written: Spec;

  private probe: Probe | undefined;
  private launched: RunInfo | undefined;
  private info: RunInfo | undefined;
  private probed: { cursor: number[]; steps: number; at: number } | undefined;
  private requests = Promise.resolve();
  private retry: number | undefined;
  private revisit: number | undefined;
  private unfollow: (() => void) | undefined;
  private unsent: Tuning | undefined;
  /** Asked for before the first frame, which tells how long a step is. */
  private earlySteps = 0;
  private isKept = false;
  private closed = false;

  constructor(
    private readonly spec: Spec,
    private readonly wishes: Readonly<Wishes>,
    private readonly onChange: () => void,
    /** It begins as a fork of this, if that is still there. */
    private readonly origin?: Origin,
  ) {
    this.written = spec;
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
    const spec = asEdited(launched.spec, snapshot);
    return {
      id: launched.id,
      written: this.written,
      spec,
      launched: launched.spec,
      snapshot,
      probe,
      live: launched.live,
    };
  }

  /** Sends whichever wishes the server has not yet heard. */
  sync(): Promise<void> {
    return this.enqueue(async () => {
      const { playing, pace } = this.wishes;
      await this.sendTuning();
      await this.control((run) => run.pace !== pace && api.setPace(run.id, pace));
      await this.control((run) => playing && run.status === "paused" && api.resume(run.id));
      await this.control((run) => !playing && run.status !== "paused" && api.pause(run.id));
      await this.refreshProbe();
    });
  }

  async step(amount = this.snapshot && naturalStep(this.snapshot)): Promise<void> {
    if (amount) await this.enqueue(() => this.control((run) => api.step(run.id, amount)));
    else this.earlySteps += 1;
  }

  tune(algorithm: Tuning): void {
    this.written = withTuning(this.written, algorithm);
    this.unsent = { ...this.unsent, ...algorithm };
    this.enqueue(() => this.sendTuning());
  }

  async keep(): Promise<void> {
    if (!this.info) return;
    this.isKept = true;
    await api.keep(this.info.id);
  }

  /** Stops watching. Once any launch under way has answered, deletes the run, or pauses a kept one. */
  close(): void {
    if (this.closed) return;
    this.closed = true;
    clearTimeout(this.retry);
    clearTimeout(this.revisit);
    this.unfollow?.();
    // If this fails, the server drops an unwatched ephemeral run by itself.
    this.requests.then(() => this.release()).catch(() => {});
  }

  private async release(): Promise<void> {
    if (this.isKept) await this.control((run) => run.status !== "paused" && api.pause(run.id));
    else if (this.info) await api.discard(this.info.id);
  }

  /** Values that are refused stay unsent, so that the refusal stands until they are put right. */
  private async sendTuning(): Promise<void> {
    const { unsent } = this;
    if (!unsent) return;
    try {
      await this.control((run) => api.tune(run.id, unsent));
      if (this.unsent === unsent) this.unsent = undefined;
      this.refusal = undefined;
    } catch (error) {
      if (!isRefusal(error, INVALID)) throw error;
      this.refusal = error;
    }
    this.onChange();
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
    const { steps, status } = this.snapshot;
    if (this.probed?.cursor === cursor) {
      const isFresh = status === "running" && performance.now() - this.probed.at < PROBE_MS;
      if (isFresh || this.probed.steps === steps) return;
    }
    this.probe = await api.probe(this.info.id, cursor);
    this.probed = { cursor, steps, at: performance.now() };
    this.onChange();
  }

  private async connect(): Promise<void> {
    const { id, status } = await (this.info ? this.rejoin(this.info.id) : this.launch());
    if (this.closed) return;
    let isFirst = true;
    this.unfollow = follow(
      id,
      this.wishes.detail ?? "full",
      (frame) => {
        if (isFirst && frame.status === "paused" && status !== "paused") this.playOn();
        isFirst = false;
        this.receive(frame);
      },
      (crowding) => this.reconnect(crowding ? staggeredRetryMs() : RETRY_MS, crowding),
    );
  }

  /** The server pauses a run that nobody watches, so a stream that is slow to open may find it so. */
  private playOn(): void {
    this.enqueue(() => this.control((run) => this.wishes.playing && api.resume(run.id)));
  }

  private async rejoin(id: string): Promise<RunInfo> {
    this.info = await api.join(id);
    return this.info;
  }

  private async launch(): Promise<RunInfo> {
    const { playing, pace } = this.wishes;
    const options = { pace, paused: !playing || this.snapshot !== undefined, ephemeral: true };
    const forked = this.launched ? undefined : await this.fork(options);
    this.info = forked ?? (await api.launch({ ...(this.launched?.spec ?? this.spec), ...options }));
    this.launched = this.info;
    this.isKept = false;
    if (this.snapshot) this.info = await replay(this.info, this.snapshot);
    return this.info;
  }

  private async fork(options: Fork): Promise<RunInfo | undefined> {
    if (!this.origin) return undefined;
    const { id, ...moment } = this.origin;
    return api.fork(encodeURIComponent(id), { ...moment, ...options }).catch((error) => {
      if (isRefusal(error, NOT_FOUND)) return undefined;
      throw error;
    });
  }

  private holdOn(id: string): void {
    clearTimeout(this.revisit);
    if (this.closed) return;
    this.revisit = setTimeout(() => {
      this.enqueue(async () => this.holdOn((await api.revisit(id)).id));
    }, REVISIT_MS);
  }

  private receive(frame: Frame): void {
    this.snapshot = fold(this.snapshot, frame);
    if (hasEnded(frame) && this.info) this.holdOn(this.info.id);
    if (this.offline || this.crowding) this.sync();
    else this.enqueue(() => this.refreshProbe());
    for (; this.earlySteps > 0; this.earlySteps--) if (!this.wishes.playing) this.step();
    this.offline = false;
    this.crowding = undefined;
    this.onChange();
  }

  private fail(error: unknown): void {
    if (!(error instanceof Refusal)) {
      this.reconnect(RETRY_MS);
    } else if (error.status === TOO_MANY && this.crowding) {
      this.reconnect(staggeredRetryMs(), error);
    } else if (error.status === NOT_FOUND && this.info) {
      this.info = undefined;
      this.reconnect(0);
    } else if (error.status !== ALREADY_ENDED || !this.info || this.offline) {
      this.refusal = error;
      this.offline = false;
      this.onChange();
    }
  }

  private reconnect(delay: number, crowding?: Refusal): void {
    if (this.closed || this.retry) return;
    this.unfollow?.();
    this.offline = !crowding;
    this.crowding = crowding;
    this.retry = setTimeout(() => {
      this.retry = undefined;
      this.enqueue(() => this.connect());
    }, delay);
    this.onChange();
  }
}

/** Takes a new run through the edits of a lost one, to where that was last seen. */
async function replay(fresh: RunInfo, seen: Snapshot): Promise<RunInfo> {
  const unit = unitOf(seen);
  const advance = async (run: RunInfo, to: number) =>
    to > run[unit] ? api.step(run.id, strides(seen, to - run[unit])) : run;
  let run = fresh;
  for (const edit of seen.edits ?? []) {
    await advance(run, edit[unit]);
    run = await api.tune(run.id, edit.algorithm);
  }
  return advance(run, positionOf(seen));
}
