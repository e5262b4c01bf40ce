import { peak } from "../numbers";
import { withTuning } from "./edits";
import { isVisitor } from "./identity";
import { LiveRun, type Wishes } from "./live-run";
import type { Picture, Playback } from "./playback";
import { paceAt, type Ramp } from "./ramp";
import type { Refusal } from "./refusal";
import { Rewinder } from "./rewinder";
import { areComparable, hasEnded, isIterative, positionOf, type Snapshot } from "./snapshot";
import type { Amount, Origin, Pace, Spec, Tuning } from "./types";

/** A class's pages change their pace less often, as there are hundreds of them. */
const rampTickMs = () => (isVisitor() ? 1000 : 200);

/** A run replaced sooner than this was only passed through, on the way to another setting. */
const GHOST_AGE_MS = 800;

/** A pause lets a run that is behind catch up only if that takes about this long, or less. */
const CATCH_UP_SECONDS = 2;

/** Runs that are played, paused, paced and restarted together. */
export class Session implements Playback {
  readonly rewinder = new Rewinder(() => this.onChange());

  private runs: LiveRun[] = [];
  private specs: Spec[] = [];
  private ramp: Ramp = [];
  private ghosts: Snapshot[] = [];
  private readonly wanted: Wishes;
  private readonly ticker = setInterval(() => this.tick(), rampTickMs());
  private paceIsManual = false;
  private secondsPlayed = 0;
  private startedAt = 0;
  private tickedAt = 0;

  constructor(
    wishes: Omit<Wishes, "pace">,
    private readonly onChange: () => void,
    /** The first runs are forks of these. */
    private origins: Origin[] = [],
  ) {
    this.wanted = { ...wishes, pace: null };
  }

  /** One per run. After a restart the old ones stay until every new run has one. */
  get pictures(): Picture[] {
    return this.rewinder.pictures;
  }

  get playing(): boolean {
    return this.wanted.playing;
  }

  get pace(): Pace {
    return this.wanted.pace;
  }

  get cursor(): number[] | undefined {
    return this.wanted.cursor;
  }

  /** Whether the pictures are still those of earlier settings. */
  get stale(): boolean {
    return this.specs.some((spec, i) => spec !== this.pictures[i]?.written);
  }

  get ended(): boolean {
    return this.runs.length > 0 && this.runs.every((run) => run.snapshot && hasEnded(run.snapshot));
  }

  get offline(): boolean {
    return this.runs.some((run) => run.offline);
  }

  get refusals(): (Refusal | undefined)[] {
    return this.runs.map((run) => run.refusal ?? run.crowding);
  }

  /** Starts runs with these specs, and keeps the ones they replace as ghosts. */
  start(specs: Spec[], ramp: Ramp): void {
    const snapshots = this.runs.flatMap((run) => run.snapshot ?? []);
    const wasSeen = performance.now() - this.startedAt > GHOST_AGE_MS || this.ghosts.length === 0;
    if (specs.length !== this.specs.length) this.ghosts = [];
    else if (wasSeen && snapshots.length === specs.length) this.ghosts = snapshots;
    if (ramp !== this.ramp) this.paceIsManual = false;
    this.specs = specs;
    this.ramp = ramp;
    this.reset();
  }

  /**
   * Turns knobs of one run while it learns: `session.tune(0, { alpha: 0.01 })`.
   *
   * The names are those in its picture's `live`. The values apply from the next step, are marked on the
   * curves, and stay through a reset. If the run has not begun or has ended, all start again.
   * It is safe to call for every move of a slider. Go on passing `useSession` the same `specs`
   * array, as a new one restarts the runs.
   */
  tune(index: number, algorithm: Tuning): void {
    const run = this.runs[index];
    if (!run) return;
    if (run.snapshot && positionOf(run.snapshot) > 0 && !hasEnded(run.snapshot)) {
      run.tune(algorithm);
      this.specs = this.specs.with(index, run.written);
      this.rewinder.seek(undefined);
      this.collect();
    } else {
      this.start(this.specs.with(index, withTuning(run.written, algorithm)), this.ramp);
    }
  }

  async keep(index: number): Promise<void> {
    await this.runs[index]?.keep();
  }

  reset(): void {
    this.rewinder.seek(undefined);
    for (const run of this.runs) run.close();
    this.startedAt = performance.now();
    this.secondsPlayed = 0;
    if (!this.paceIsManual) this.wanted.pace = paceAt(this.ramp, 0);
    this.runs = this.specs.map(
      (spec, i) => new LiveRun(spec, this.wanted, () => this.collect(), this.origins[i]),
    );
    this.origins = [];
    this.onChange();
  }

  play(): void {
    this.wish({ playing: true });
  }

  playFromStart(): void {
    this.wanted.playing = true;
    this.reset();
  }

  /** Plays or pauses. Rewound runs return to the present, and ended ones play from the start. */
  toggle(): void {
    if (this.rewinder.isRewound) {
      this.rewinder.seek(undefined);
      this.play();
    } else if (this.ended) {
      this.playFromStart();
    } else if (this.wanted.playing) {
      this.pause();
    } else {
      this.play();
    }
  }

  async step(amount?: Amount): Promise<void> {
    if (this.rewinder.isRewound) return this.rewinder.forward();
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
  async pause(): Promise<void> {
    if (!this.wanted.playing || this.ended) return;
    const { runs } = this;
    await this.wish({ playing: false });
    if (this.wanted.playing || this.pictures.some(({ snapshot }) => isIterative(snapshot))) return;
    const lead = peak(runs.map((run) => run.steps));
    const reach = CATCH_UP_SECONDS / Math.max(this.secondsPlayed, 1);
    const laggards = runs.filter(
      ({ steps }) => steps < lead && lead - steps <= reach * (steps + 1),
    );
    await Promise.all(laggards.map((run) => run.step({ steps: lead - run.steps })));
  }

  private async wish(change: Partial<Wishes>): Promise<void> {
    Object.assign(this.wanted, change);
    this.onChange();
    await Promise.all(this.runs.map((run) => run.sync()));
  }

  private tick(): void {
    const elapsed = performance.now() - Math.max(this.tickedAt, this.startedAt);
    this.tickedAt = performance.now();
    if (!this.wanted.playing || this.ended || this.offline) return;
    this.secondsPlayed += elapsed / 1000;
    const pace = paceAt(this.ramp, this.secondsPlayed);
    if (!this.paceIsManual && pace !== this.wanted.pace) this.wish({ pace });
  }

  private collect(): void {
    const pictures = this.runs.flatMap(({ picture }, i) => {
      if (!picture) return [];
      const ghost = this.ghosts[i];
      return ghost && areComparable(ghost, picture.snapshot) ? { ...picture, ghost } : picture;
    });
    if (pictures.length === this.runs.length) this.rewinder.follow(pictures, this.cursor);
    this.onChange();
  }
}
