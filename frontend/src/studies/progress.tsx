import type { StudyInfo } from "./api";
import { progressInWords } from "./wording";

export function StudyProgress({ study }: { study: StudyInfo }) {
  return (
    <span class="study-progress">
      {study.status === "running" && (
        <progress aria-label="Runs done" value={study.done} max={study.total} />
      )}
      {progressInWords(study)}
    </span>
  );
}
