/** Keeps the server told of what the presenter is showing, and hears back how the class is doing. */

import { useLayoutEffect, useState } from "preact/hooks";
import { request } from "../client/api";
import { me } from "../client/identity";
import { FORBIDDEN, isRefusal, Refusal } from "../client/refusal";
import type { components } from "../client/schema";
import type { Relay } from "./relay";

export type Attendance = components["schemas"]["Attendance"];
export type Stage = components["schemas"]["Stage"];

const [TICK_MS, ANSWERS_MS, ROLL_CALL_MS] = [100, 400, 600];

/** Only the newest of anything is sent, one request at a time, so a slow server builds no backlog. */
export class Lectern implements Relay {
  readonly listeners = new Set<(attendance: Attendance) => void>();

  private stage: Stage | undefined;
  private sentStage = "";
  private readonly answers = new Map<string, unknown>();
  private unsent = new Set<string>();
  private readonly lastDone = { answers: 0, rollCall: -Infinity };
  /** Whether the presenter has turned to this tab since the last roll call. */
  private isAttended = false;

  constructor(public attendance: Attendance) {
    for (const type of ["focus", "pointerdown", "keydown"]) {
      addEventListener(type, () => (this.isAttended = true), { capture: true });
    }
    this.work();
  }

  /** With no stage, the class keeps the last one. */
  show(stage: Stage | undefined): void {
    this.stage = stage;
  }

  pass(topic: string, answer: unknown): void {
    if (this.answers.get(topic) === answer) return;
    if (answer === undefined) this.answers.delete(topic);
    else this.answers.set(topic, answer);
    this.unsent.add(topic);
  }

  private isDue(task: keyof Lectern["lastDone"], interval: number): boolean {
    const isDue = performance.now() - this.lastDone[task] >= interval;
    if (isDue) this.lastDone[task] = performance.now();
    return isDue;
  }

  private async work(): Promise<void> {
    try {
      if (this.isDue("rollCall", ROLL_CALL_MS)) await this.callTheRoll();
      await this.sendStage();
      if (this.isDue("answers", ANSWERS_MS)) await this.sendAnswers();
    } catch (error) {
      // The server has another token now. Anything else is tried again at the next tick.
      if (isRefusal(error, FORBIDDEN)) return location.reload();
      for (const topic of this.answers.keys()) this.unsent.add(topic); // it may be restarting
    }
    setTimeout(() => this.work(), TICK_MS);
  }

  /** A restart, or another tab, may have taken the stage. The tab that is used takes it back. */
  private async callTheRoll(): Promise<void> {
    const attendance = await request<Attendance>("GET", "hall");
    const isTaken = attendance.showing !== this.stage?.showing;
    if (isTaken && (attendance.showing === null || this.isAttended)) this.sentStage = "";
    this.isAttended = false;
    if (JSON.stringify(attendance) === JSON.stringify(this.attendance)) return;
    this.attendance = attendance;
    for (const listener of this.listeners) listener(attendance);
  }

  private async sendStage(): Promise<void> {
    const { stage } = this;
    if (!stage || JSON.stringify(stage) === this.sentStage) return;
    if (stage.showing !== this.attendance.showing) {
      // A scene that opens in the background must not end the vote on the one in front.
      if (document.hidden && this.attendance.showing !== null) return;
      this.unsent = new Set(this.answers.keys());
    }
    await request("PUT", "hall", stage);
    this.sentStage = JSON.stringify(stage);
    await this.callTheRoll();
  }

  private async sendAnswers(): Promise<void> {
    const { followers, showing } = this.attendance;
    for (const topic of [...this.unsent]) {
      if (!followers || showing !== this.stage?.showing) return;
      const answer = this.answers.get(topic);
      await request("PUT", "hall/answers", { topic, answer }).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
      if (this.answers.get(topic) === answer) this.unsent.delete(topic);
    }
  }
}

let lectern: Lectern | undefined;

/** Comes before the presenter's first scene, which has to know whether to wait for votes. */
export async function meetTheClass(): Promise<void> {
  if (me.role === "presenter") lectern ??= new Lectern(await request("GET", "hall"));
}

/** Undefined unless this page is the presenter's. The component is drawn again as the class changes. */
export function useLectern(): Lectern | undefined {
  const [, setAttendance] = useState<Attendance>();
  useLayoutEffect(() => {
    lectern?.listeners.add(setAttendance);
    return () => lectern?.listeners.delete(setAttendance);
  }, []);
  return lectern;
}
