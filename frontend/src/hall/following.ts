/** The presenter's scene, as it reaches a follower, through any loss of the connection. */

import { request } from "../client/api";
import { asEdited } from "../client/edits";
import { inflated } from "../client/packing";
import type { Picture } from "../client/playback";
import { explain, type Refusal } from "../client/refusal";
import { areComparable, fold } from "../client/snapshot";
import { listen, RECONNECTING, RETRY_MS } from "../client/stream";
import type { Frame, Probe, Spec } from "../client/types";
import type { Stage } from "./lectern";
import type { Relay } from "./relay";

type Shot = [id: string, frame: Frame & { spec?: Spec }];

type Message =
  | { stage: Stage | null; tally: number[] | null }
  | { showing: string; runs: Shot[] }
  | { topic: string; answer: unknown };

/** The topic under which the presenter passes on each run's probe. */
export const PROBES = "probes";

export class Following implements Relay {
  stage: Stage | undefined;
  tally: number[] | undefined;
  /** The choice that this follower has voted for, counted from 1. */
  vote: number | undefined;
  trouble = "";
  received = new Map<string, unknown>();

  private shown: Picture[] = [];
  private stop: (() => void) | undefined;
  private retry: number | undefined;
  private voting = Promise.resolve();
  private isConnected = false;

  constructor(private readonly onChange: () => void) {
    this.connect();
  }

  /** None until all that is to be drawn has arrived. */
  get pictures(): Picture[] {
    const probes = this.received.get(PROBES) as Probe[] | undefined;
    if (this.stage?.cursor && !probes) return [];
    return this.shown.map((picture, i) => ({ ...picture, probe: probes?.[i] }));
  }

  cast(choice: number): void {
    const body = { showing: this.stage?.showing, choice };
    this.vote = choice;
    this.voting = this.voting.then(async () => {
      try {
        await request("POST", "hall/vote", body);
        this.trouble = "";
      } catch (error) {
        this.vote = undefined;
        this.trouble = `Your vote was not counted: ${explain(error)}`;
      }
      this.onChange();
    });
    this.onChange();
  }

  close(): void {
    clearTimeout(this.retry);
    this.stop?.();
  }

  private connect(): void {
    const drop = (refusal?: Refusal) => {
      this.isConnected = false;
      this.trouble = refusal?.message ?? RECONNECTING;
      // Each waits a different time, so that a whole class does not come back at once.
      this.retry = setTimeout(() => this.connect(), RETRY_MS * (1 + 3 * Math.random()));
      this.onChange();
    };
    this.stop = listen<Message>("hall/stream", inflated, (message) => this.receive(message), drop);
  }

  private receive(message: Message): void {
    if ("stage" in message) this.takeStage(message.stage, message.tally);
    else if ("topic" in message) this.takeAnswer(message.topic, message.answer);
    else if (message.showing === this.stage?.showing) this.takeShots(message.runs);
    this.onChange();
  }

  /** A server that has restarted has no stage yet, and has forgotten the votes. */
  private takeStage(stage: Stage | null, tally: number[] | null): void {
    if (!this.isConnected) this.trouble = "";
    if (!stage) return;
    if (stage.showing !== this.stage?.showing) {
      [this.shown, this.received, this.vote, this.trouble] = [[], new Map(), undefined, ""];
    }
    [this.stage, this.tally] = [stage, tally ?? undefined];
    if (!this.isConnected && this.vote && stage.question === "open") this.cast(this.vote);
    this.isConnected = true;
  }

  private takeAnswer(topic: string, answer: unknown): void {
    if (answer === null) this.received.delete(topic);
    else this.received.set(topic, answer);
  }

  /** A run that a knob has replaced stays as the ghost of the new one. */
  private takeShots(shots: Shot[]): void {
    this.shown = shots.flatMap(([id, frame], i) => {
      const before = this.shown.find((picture) => picture.id === id);
      const launched = frame.spec ?? before?.launched;
      if (!launched) return [];
      const snapshot = fold(before?.snapshot, frame);
      const last = this.shown[i];
      const isTurned = !before && JSON.stringify(last?.launched) !== JSON.stringify(launched);
      const old = isTurned ? last?.snapshot : last?.ghost;
      const ghost = old && areComparable(old, snapshot) ? old : undefined;
      const spec = asEdited(launched, snapshot);
      return { id, written: launched, launched, spec, snapshot, ghost, live: [] };
    });
  }
}
