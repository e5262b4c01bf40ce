import { api } from "./api";
import type { Picture, Playback } from "./playback";
import { Refusal } from "./refusal";
import { Rewinder } from "./rewinder";
import { naturalStep } from "./snapshot";
import type { Amount, Pace, RunInfo, Tuning } from "./types";
import { WatchedRun } from "./watched-run";

/** Watches runs that were launched elsewhere. It changes only what it is told to, and never deletes. */
export class Guest implements Playback {
  readonly rewinder = new Rewinder(() => this.onChange());

  private readonly runs: WatchedRun[];
  private chosenPace: Pace | undefined;

  /** Given a position, it opens on that moment, and leaves the runs to carry on. */
  constructor(
    ids: string[],
    position: number | undefined,
    private readonly onChange: () => void,
  ) {
    this.runs = ids.map((id) => new WatchedRun(id, () => this.collect()));
    this.rewinder.seek(position);
  }

  get pictures(): Picture[] {
    return this.rewinder.pictures;
  }

  /** The runs as they were when they were joined. */
  get infos(): RunInfo[] {
    return this.runs.flatMap(({ info }) => info ?? []);
  }

  get playing(): boolean {
    return this.runs.some((run) => run.isPlaying);
  }

  get pace(): Pace {
    return this.chosenPace === undefined ? (this.infos.at(-1)?.pace ?? null) : this.chosenPace;
  }

  get ended(): boolean {
    return !this.runs.some((run) => run.isLive);
  }

  get isReadOnly(): boolean {
    return this.infos.length > 0 && !this.infos.some((info) => info.controls);
  }

  get offline(): boolean {
    return this.runs.some((run) => run.offline);
  }

  get refusals(): (Refusal | undefined)[] {
    return this.runs.map((run) => run.refusal ?? run.crowding);
  }

  toggle(): void {
    if (this.playing && !this.rewinder.isRewound) this.pause();
    else for (const run of this.runs) run.send(api.resume);
    this.rewinder.seek(undefined);
  }

  async pause(): Promise<void> {
    await Promise.all(this.runs.map((run) => run.isPlaying && run.send(api.pause)));
  }

  step(amount?: Amount): void {
    if (this.rewinder.isRewound) {
      this.rewinder.forward();
      return;
    }
    for (const run of this.runs) {
      const snapshot = run.picture?.snapshot;
      if (snapshot) run.send((id) => api.step(id, amount ?? naturalStep(snapshot)));
    }
  }

  setPace(pace: Pace): void {
    this.chosenPace = pace;
    for (const run of this.runs) run.send((id) => api.setPace(id, this.pace));
    this.onChange();
  }

  tune(index: number, algorithm: Tuning): void {
    const run = this.runs[index];
    run?.send(async (id) => {
      run.refusal = await api.tune(id, algorithm).then(
        () => undefined,
        (error) => (error instanceof Refusal ? error : undefined),
      );
      this.rewinder.seek(undefined);
    });
  }

  async keep(index: number): Promise<void> {
    const run = this.runs[index];
    if (run?.info?.controls) await api.keep(run.id);
  }

  close(): void {
    for (const run of this.runs) run.close();
  }

  private collect(): void {
    const pictures = this.runs.flatMap(({ picture }) => picture ?? []);
    if (pictures.length === this.runs.length) this.rewinder.follow(pictures);
    this.onChange();
  }
}
