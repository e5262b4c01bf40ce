import { api } from "./api";
import { asEdited } from "./edits";
import type { Picture } from "./playback";
import { Refusal, TOO_MANY } from "./refusal";
import { fold, hasEnded } from "./snapshot";
import { follow, RETRY_MS, staggeredRetryMs } from "./stream";
import type { RunInfo } from "./types";

/** Follows one run that is already on the server, through any loss of the connection. */
export class WatchedRun {
  info: RunInfo | undefined;
  picture: Picture | undefined;
  refusal: Refusal | undefined;
  /** Why the server has no room for its stream, for now. */
  crowding: Refusal | undefined;
  offline = false;

  private requests = Promise.resolve();
  private retry: number | undefined;
  private unfollow: (() => void) | undefined;
  private closed = false;

  constructor(
    readonly id: string,
    private readonly onChange: () => void,
  ) {
    this.connect();
  }

  get isLive(): boolean {
    return this.picture !== undefined && !hasEnded(this.picture.snapshot);
  }

  get isPlaying(): boolean {
    return this.isLive && this.picture?.snapshot.status !== "paused";
  }

  /** A command fails if the run has ended or gone, or the server has. The stream tells of each. */
  send(command: (id: string) => Promise<unknown>): Promise<void> {
    if (this.isLive && this.info?.controls)
      this.requests = this.requests.then(() => command(this.id).then(noop, noop));
    return this.requests;
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
    this.unfollow?.();
  }

  private async connect(): Promise<void> {
    try {
      this.info = await api.join(this.id);
      if (this.closed) return;
      const { id, spec: launched, live } = this.info;
      this.unfollow = follow(
        id,
        "full",
        (frame) => {
          const snapshot = fold(this.picture?.snapshot, frame);
          const spec = asEdited(launched, snapshot);
          this.picture = { id, written: launched, spec, launched, snapshot, live };
          this.offline = false;
          this.crowding = undefined;
          this.onChange();
        },
        (crowding) => this.reconnect(crowding),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) return this.reconnect();
      if (error.status === TOO_MANY) return this.reconnect(error);
      this.refusal = error;
      this.picture &&= {
        ...this.picture,
        snapshot: { ...this.picture.snapshot, status: "stopped" },
      };
      this.offline = false;
      this.onChange();
    }
  }

  private reconnect(crowding?: Refusal): void {
    if (this.closed) return;
    this.offline = !crowding;
    this.crowding = crowding;
    this.retry = setTimeout(() => this.connect(), crowding ? staggeredRetryMs() : RETRY_MS);
    this.onChange();
  }
}

function noop(): void {}
