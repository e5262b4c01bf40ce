import { api } from "./api";
import type { Picture, Playback } from "./playback";
import { Refusal } from "./refusal";
import { fold, hasEnded, naturalStep, type Snapshot } from "./snapshot";
import { follow, RETRY_MS } from "./stream";
import type { Amount, Pace, RunInfo } from "./types";

/** Watches a run that was launched elsewhere. It changes only what it is told to, and never deletes. */
export class Guest implements Playback {
  pictures: Picture[] = [];
  pace: Pace = null;
  offline = false;
  refusals: Refusal[] = [];

  private requests = Promise.resolve();
  private retry: number | undefined;
  private unfollow: (() => void) | undefined;
  private closed = false;

  constructor(
    private readonly id: string,
    private readonly onChange: () => void,
  ) {
    this.connect();
  }

  get playing(): boolean {
    return this.snapshot?.status !== "paused";
  }

  get ended(): boolean {
    return !this.snapshot || hasEnded(this.snapshot) || this.refusals.length > 0;
  }

  toggle(): void {
    if (!this.ended) this.send(() => (this.playing ? api.pause : api.resume)(this.id));
  }

  step(amount?: Amount): void {
    const { snapshot } = this;
    if (snapshot) this.send(() => api.step(this.id, amount ?? naturalStep(snapshot)));
  }

  setPace(pace: Pace): void {
    this.pace = pace;
    this.send(() => api.setPace(this.id, this.pace));
    this.onChange();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
    this.unfollow?.();
  }

  private get snapshot(): Snapshot | undefined {
    return this.pictures[0]?.snapshot;
  }

  /** A command fails if the run has ended or gone, or the server has. The stream tells of each. */
  private send(command: () => Promise<RunInfo>): void {
    this.requests = this.requests.then(() => command().then(noop, noop));
  }

  private async connect(): Promise<void> {
    try {
      const { id, spec, pace } = await api.join(this.id);
      if (this.closed) return;
      this.pace = pace;
      this.unfollow = follow(
        id,
        (frame) => {
          this.pictures = [{ id, written: spec, spec, snapshot: fold(this.snapshot, frame) }];
          this.offline = false;
          this.onChange();
        },
        () => this.reconnect(),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) return this.reconnect();
      this.refusals = [error];
      this.offline = false;
      this.onChange();
    }
  }

  private reconnect(): void {
    if (this.closed) return;
    this.offline = true;
    this.retry = setTimeout(() => this.connect(), RETRY_MS);
    this.onChange();
  }
}

function noop(): void {}
