/** Studies and their results, in words. */

import type { Catalog, Spec } from "../client/types";
import { counted, exact } from "../format";
import { isTable } from "../specs/draft";
import { kindName, runInWords, runTitle, settingInWords, shortName } from "../specs/names";
import type { StudyInfo, StudyResult } from "./api";

/** `algorithm.alpha` is `alpha`. */
export function settingAt(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1);
}

/** A study from a script may leave whole parts of its run to its variants. */
export function wholeRun({ spec: { run } }: StudyInfo): Spec | undefined {
  const parts = [run.environment, run.approximator, run.algorithm];
  return parts.every((part) => isTable(part) && part.kind) ? (run as Spec) : undefined;
}

export function studyTitle(study: StudyInfo): string {
  const run = wholeRun(study);
  return study.name ?? (run ? runTitle(run) : "Study");
}

export function studyInWords(catalog: Catalog, study: StudyInfo): string {
  const { seeds = 0, vary = {}, edits = [] } = study.spec;
  const run = wholeRun(study);
  const varied = Object.keys(vary).map(settingAt);
  const facts = [
    counted(seeds, "seed"),
    run && runInWords(catalog, run, [...varied, "seed"]),
    varied.length > 0 && `varying ${varied.map(shortName).join(" and ")}`,
    edits.length > 0 && `${counted(edits.length, "edit")} in every run`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** What sets a combination apart, leaving out one setting. A label speaks for its whole variant. */
export function resultName(
  { spec }: StudyInfo,
  { settings }: StudyResult,
  except?: string,
): string {
  const isTold = (path: string) => !settings.label || path === "label" || path in (spec.vary ?? {});
  const words = Object.entries(settings)
    .filter(([path]) => path !== except && isTold(path))
    .map(([path, value]) => {
      const kind = isTable(value) ? value.kind : path.endsWith(".kind") && value;
      if (kind) return kindName(String(kind));
      return path === "label" ? String(value) : settingInWords(settingAt(path), value);
    });
  return words.join(", ");
}

export function lostIn({ diverged, failed }: StudyResult): number {
  return diverged.count + failed.count;
}

/** How many runs are left out of the means, if any are. */
export function lossesInWords(results: StudyResult[]): string {
  const losses = (["diverged", "failed"] as const).flatMap((fate) => {
    const count = results.reduce((sum, result) => sum + result[fate].count, 0);
    return count > 0 ? `${counted(count, "run")} ${fate}` : [];
  });
  return losses.length > 0 ? `${losses.join(" and ")}. The means are of the others.` : "";
}

export function progressInWords({ done, total, status, seconds_left }: StudyInfo): string {
  const amount = `${exact(done)} of ${counted(total, "run")}`;
  if (status !== "running") return `${amount} · ${status}`;
  if (seconds_left === null) return amount;
  const left =
    seconds_left < 90
      ? `${Math.ceil(seconds_left)} s`
      : `${exact(Math.round(seconds_left / 60))} min`;
  return `${amount} · about ${left} left`;
}
