/** The routes of studies and figures. */

import { request } from "../client/api";
import { isVisitor } from "../client/identity";
import type { components } from "../client/schema";
import type { RunInfo } from "../client/types";
import { linkTo } from "../pages/route";

type Schemas = components["schemas"];

export type Comparison = Schemas["Comparison"];
export type Drawn = Schemas["Drawn"];
export type RunsPanel = Schemas["RunsPanel"];
export type StudyInfo = Schemas["StudyInfo"];
type StudyLaunch = Schemas["StudyLaunch"];
export type StudyPanel = Schemas["StudyPanel"];
export type StudyReport = Schemas["StudyReport"];
export type StudyResult = Schemas["StudyResult"];
export type TextbookFigure = Schemas["Figure"];
export type Watched = Schemas["Watched"];

export const studies = {
  launch: (launch: StudyLaunch) => request<StudyReport>("POST", "studies", launch),
  kept: () => request<StudyInfo[]>("GET", "studies?ephemeral=false&mine=true"),
  read: (id: string, curves = true) =>
    request<StudyReport>("GET", `studies/${encodeURIComponent(id)}?curves=${curves}`),
  stop: (id: string) => request<StudyInfo>("POST", `studies/${id}/stop`),
  resume: (id: string) => request<StudyInfo>("POST", `studies/${id}/resume`),
  rename: (id: string, name: string | null) =>
    request<StudyInfo>("PATCH", `studies/${id}`, { name }),
  remove: (id: string) => request<void>("DELETE", `studies/${id}`),
  member: (id: string, result: number, seed: number) =>
    request<RunInfo>("POST", `studies/${id}/runs`, { result, seed }),
  figures: () => request<TextbookFigure[]>("GET", "figures"),
  panel: (id: string, panel: number) => request<Drawn>("GET", `figures/${id}/panels/${panel}`),
  comparisons: (id: string, panel: number, study: string) =>
    request<Comparison[]>("GET", `figures/${id}/panels/${panel}/comparisons?study=${study}`),
};

/** Reads a study again and again. While no run finishes, it does not fetch the same curves. */
export function studyReader(id: string): () => Promise<StudyReport> {
  let last: StudyReport | undefined;
  let isStill = false;
  return async () => {
    if (last && isStill) {
      const brief = await studies.read(id, false);
      if (brief.done === last.done) return { ...brief, results: last.results };
    }
    const fresh = await studies.read(id);
    isStill = fresh.done === last?.done;
    last = fresh;
    return fresh;
  };
}

/** How soon to read a study again, if it is still filling in. */
export function whileRunning({ status }: StudyInfo): number | undefined {
  if (status !== "running") return undefined;
  return isVisitor() ? 1500 : 250;
}

/** Launches a study, and goes to its page. */
export async function openStudy(launch: StudyLaunch): Promise<void> {
  const { id } = await studies.launch(launch);
  location.hash = linkTo(`study/${id}`);
}
