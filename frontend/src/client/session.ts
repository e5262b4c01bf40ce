import { peak } from "../numbers";
import { LiveRun, type Wishes } from "./live-run";
import { paceAt, type Ramp } from "./ramp";
import { hasEnded, isIterative, type Snapshot } from "./snapshot";
import type { Amount, Pace, Probe, Spec } from "./types";

const RAMP_TICK_MS = 200;

/** A run replaced sooner than this was only passed through, on the way to another setting. */
const GHOST_AGE_MS = 800;

export interface Picture {
  snapshot: Snapshot;
  /** The last snapshot under the previous settings. */
  ghost: Snapshot | undefined;
  probe: Probe | undefined;
}

/** Runs that are played, paused, paced and restarted together. */
export class Session {
  /** One per run. After a restart the old ones stay until every new run has one. */
  pictures: Picture[] = [];

  private runs: LiveRun[] = [];
  private specs: Spec[] = [];
  private ghosts: Snapshot[] = [];
  private readonly wanted: Wishes;
  private readonly ticker = setInterval(() => this.tick(), RAMP_TICK_MS);
  private paceIsManual = false;
  private secondsPlayed = 0;
  private startedAt = 0;

  constructor(
    private readonly ramp: Ramp,
    wishes: Omit<Wishes, "pace">,
    private readonly onChange: () => void,
  ) {
    this.wanted = { ...wishes, pace: paceAt(ramp, 0) };
  }

  get wishes(): Readonly<Wishes> {
    return this.wanted;
  }

  get ended(): boolean {
    return this.runs.length > 0 && this.runs.every((run) => run.snapshot && hasEnded(run.snapshot));
  }

  get offline(): boolean {
    return this.runs.some((run) => run.offline);
  }

  get refusal(): string | undefined {
    return this.runs.find((run) => run.refusal)?.refusal;
  }

  /** Starts runs with these specs, and keeps the ones they replace as ghosts. */
  start(specs: Spec[]): void {
    const snapshots = this.runs.flatMap((run) => run.snapshot ?? []);
    const wasSeen = performance.now() - this.startedAt > GHOST_AGE_MS || this.ghosts.length === 0;
    if (wasSeen && snapshots.length === specs.length) this.ghosts = snapshots;
    this.specs = specs;
    this.reset();
  }

  reset(): void {
    for (const run of this.runs) run.close();
    this.startedAt = performance.now();
    this.secondsPlayed = 0;
    if (!this.paceIsManual) this.wanted.pace = paceAt(this.ramp, 0);
    this.runs = this.specs.map((spec) => new LiveRun(spec, this.wanted, () => this.collect()));
    this.onChange();
  }

  /** Plays or pauses. Runs that have ended play again from the start. */
  toggle(): void {
    if (this.ended) {
      this.wanted.playing = true;
      this.reset();
    } else if (this.wanted.playing) {
      this.pause();
    } else {
      this.wish({ playing: true });
    }
  }

  async step(amount: Amount): Promise<void> {
    const { runs } = this;
    if (this.wanted.playing) await this.pause();
    for (const run of runs) run.step(amount);
  }

  setPace(pace: Pace): void {
    this.paceIsManual = true;
    this.wish({ pace });
  }

  moveCursor(to: (state: number[]) => number[]): void {
    if (this.wanted.cursor) this.wish({ cursor: to(this.wanted.cursor) });
  }

  close(): void {
    clearInterval(this.ticker);
    for (const run of this.runs) run.close();
  }

  /** Pauses, then brings every run level with the leader, so that they compare fairly. */
  private async pause(): Promise<void> {
    const { runs } = this;
    await this.wish({ playing: false });
    if (this.wanted.playing || this.pictures.some(({ snapshot }) => isIterative(snapshot))) return;
    const lead = peak(runs.map((run) => run.steps));
    const laggards = runs.filter((run) => run.steps < lead);
    await Promise.all(laggards.map((run) => run.step({ steps: lead - run.steps })));
  }

  private async wish(change: Partial<Wishes>): Promise<void> {
    Object.assign(this.wanted, change);
    this.onChange();
    await Promise.all(this.runs.map((run) => run.sync()));
  }

  private tick(): void {
    if (this.paceIsManual || !this.wanted.playing || this.ended || this.offline) return;
    this.secondsPlayed += RAMP_TICK_MS / 1000;
    const pace = paceAt(this.ramp, this.secondsPlayed);
    if (pace !== this.wanted.pace) this.wish({ pace });
  }

  private collect(): void {
    const pictures = this.runs.flatMap(({ snapshot, probe }, i) =>
      snapshot && (probe || !this.wanted.cursor) ? { snapshot, probe, ghost: this.ghosts[i] } : [],
    );
    if (pictures.length === this.runs.length) this.pictures = pictures;
    this.onChange();
  }
}
