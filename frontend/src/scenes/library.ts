/** The lessons that the server holds. */

import { useLasting } from "../client/hooks";
import type { components } from "../client/schema";
import type { Scene } from "./scene";

export type Lesson = components["schemas"]["LessonEntry"];
export type Entry = components["schemas"]["SceneEntry"];

export function useLessons(): Lesson[] | undefined {
  return useLasting("lessons");
}

export function useScene(id: string | undefined): Scene | undefined {
  return useLasting(id && `scenes/${id}`);
}

/** Where a scene stands in its lesson. */
export interface Position {
  lesson: Lesson;
  entry: Entry;
  /** Counted from 1. */
  number: number;
  previous: Entry | undefined;
  next: Entry | undefined;
}

/** A scene that is in several lessons belongs to the first. */
export function positionOf(lessons: Lesson[], id: string): Position | undefined {
  for (const lesson of lessons) {
    const { scenes } = lesson;
    const i = scenes.findIndex((scene) => scene.id === id);
    const entry = scenes[i];
    if (entry)
      return { lesson, entry, number: i + 1, previous: scenes[i - 1], next: scenes[i + 1] };
  }
  return undefined;
}
