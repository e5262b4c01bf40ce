/** The presenter's scene, as it reaches a follower, through any loss of the connection. */

import { request } from "../client/api";
import { asEdited } from "../client/edits";
import { inflated } from "../client/packing";
import type { Picture } from "../client/playback";
import { explain, type Refusal } from "../client/refusal";
import { areComparable, fold } from "../client/snapshot";
import { listen, RECONNECTING, staggeredRetryMs } from "../client/stream";
import type { Frame, Probe, Spec } from "../client/types";
import type { Stage } from "./lectern";
import type { Relay } from "./relay";
import { lastingTally, rememberVote, voteIn } from "./votes";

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

  /** If the server does not take it, the vote before it stands. */
  cast(choice: number): void {
    if (!this.stage) return;
    const { showing } = this.stage;
    this.vote = choice;
    const voting: Promise<void> = this.voting.then(async () => {
      const trouble = await request("POST", "hall/vote", { showing, choice }).then(
        () => "",
        (error) => `Your vote was not counted: ${explain(error)}`,
      );
      if (!trouble) rememberVote(showing, choice);
      if (this.voting !== voting || this.stage?.showing !== showing) return;
      [this.vote, this.trouble] = [voteIn(showing), trouble];
      this.onChange();
    });
    this.voting = voting;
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
      this.retry = setTimeout(() => this.connect(), staggeredRetryMs());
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

  /**
   * The server forgets the votes when it restarts, or when another of the presenter's tabs takes
   * the stage. So a vote is sent again whenever its question comes back.
   */
  private takeStage(stage: Stage | null, tally: number[] | null): void {
    if (!this.isConnected) this.trouble = "";
    if (!stage) return;
    const isNew = stage.showing !== this.stage?.showing;
    const wasOpen = this.isConnected && !isNew && this.stage?.question === "open";
    if (isNew) {
      [this.shown, this.received, this.trouble] = [[], new Map(), ""];
      [this.vote, this.tally] = [voteIn(stage.showing), undefined];
    }
    this.stage = stage;
    this.tally = tally ? lastingTally(tally, this.tally) : undefined;
    if (stage.question === "open" && !wasOpen && this.vote) this.cast(this.vote);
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
