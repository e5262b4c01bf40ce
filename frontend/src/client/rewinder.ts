import { at, peak } from "../numbers";
import { api } from "./api";
import { asEdited } from "./edits";
import type { Picture } from "./playback";
import { explain, wasCalledOff } from "./refusal";
import { fold, momentOf, positionOf, type Snapshot, unitOf } from "./snapshot";

type Past = Pick<Picture, "snapshot" | "probe">;

/**
 * Shows runs as they are now, or as they were at an earlier step or iteration.
 *
 * Each run has one request under way at most, and the next is for the newest position, so
 * scrubbing never builds a backlog. Positions count what the first run does.
 */
export class Rewinder {
  pictures: Picture[] = [];
  /** Undefined in the present. The pictures may not have caught up with it yet. */
  position: number | undefined;
  /** Why the last moment that was asked for cannot be shown. */
  trouble = "";

  private live: Picture[] = [];
  private past = new Map<string, Past>();
  private cursor: number[] | undefined;
  private fetched: string | undefined;
  private isFetching = false;

  constructor(private readonly onChange: () => void) {}

  get isRewound(): boolean {
    return this.position !== undefined;
  }

  /** How far the leading run has got. */
  get latest(): number {
    const positions = this.live.map(({ snapshot }) =>
      this.counts(snapshot) ? positionOf(snapshot) : 0,
    );
    return peak([0, ...positions]);
  }

  /** Takes in the runs as they are now, and the state that is being probed. */
  follow(live: Picture[], cursor?: number[]): void {
    if (live.some(({ id }, i) => id !== this.live[i]?.id)) this.fetched = undefined;
    [this.live, this.cursor] = [live, cursor];
    this.compose();
    this.fetch();
  }

  /** Goes to a position or, with none, back to the present. */
  seek(position: number | undefined): void {
    this.position = position;
    this.trouble = "";
    if (position === undefined) {
      this.past = new Map();
      this.fetched = undefined;
    }
    this.compose();
    this.fetch();
    this.onChange();
  }

  /** Goes to a position, which at the end of the timeline is the present. */
  scrub(position: number): void {
    this.seek(position < this.latest ? Math.max(position, 0) : undefined);
  }

  forward(): void {
    this.scrub((this.position ?? this.latest) + 1);
  }

  /** Moves one run by so many of its own steps or iterations. False if that passes its present. */
  nudge(index: number, by: number): boolean {
    const { snapshot } = at(this.live, index);
    const reached = positionOf(snapshot);
    const own =
      (this.position === undefined ? reached : this.ownPosition(snapshot, this.position)) + by;
    if (own >= reached) this.seek(undefined);
    else this.scrub(this.counts(snapshot) ? own : Math.round((own * this.latest) / reached));
    return own <= reached;
  }

  /** A run that counts something else goes the same share of the way. */
  private ownPosition(snapshot: Snapshot, position: number): number {
    const reached = positionOf(snapshot);
    const share = position / (this.latest || 1);
    return Math.min(this.counts(snapshot) ? position : Math.round(reached * share), reached);
  }

  private counts(snapshot: Snapshot): boolean {
    return unitOf(snapshot) === unitOf(this.live[0]?.snapshot ?? snapshot);
  }

  private compose(): void {
    this.pictures = this.live.map((picture) => {
      const past = this.past.get(picture.id);
      if (!past) return picture;
      const spec = asEdited(picture.launched ?? picture.spec, past.snapshot);
      return { ...picture, ...past, spec, isPast: true };
    });
  }

  private async fetch(): Promise<void> {
    const { position, live } = this;
    const wanted = `${position} ${this.cursor}`;
    if (this.isFetching || position === undefined || wanted === this.fetched) return;
    if (live.length === 0) return;
    this.isFetching = true;
    try {
      const past = await Promise.all(live.map((picture) => this.recall(picture, position)));
      if (this.isRewound) {
        this.past = new Map(past);
        this.fetched = wanted;
      }
    } catch (error) {
      this.seek(undefined);
      if (!wasCalledOff(error)) this.trouble = explain(error);
    }
    this.isFetching = false;
    this.compose();
    this.fetch();
    this.onChange();
  }

  private async recall({ id, snapshot }: Picture, position: number): Promise<[string, Past]> {
    const own = this.ownPosition(snapshot, position);
    const moment = momentOf(snapshot, own);
    const isResting = own === positionOf(snapshot) && snapshot.status !== "running";
    const frame = isResting ? undefined : await api.snapshot(id, moment);
    const probe = this.cursor && (await api.probe(id, this.cursor, moment));
    if (!frame) return [id, { snapshot, probe }];
    return [id, { snapshot: { ...fold(undefined, frame), status: "paused", reason: null }, probe }];
  }
}
