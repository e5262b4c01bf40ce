import { rounded } from "../../format";
import { extent } from "../../numbers";
import type { StudyPanel, StudyReport } from "../api";
import { lostIn } from "../wording";

type Published = NonNullable<StudyPanel["published"]>[number];

/** The published numbers, each beside ours once that is known. */
export function Comparisons({ published, ours }: { published: Published[]; ours: number[] }) {
  return (
    <ul class="comparisons">
      {published.map(({ what, source, value }, i) => {
        const own = ours[i];
        const shown = own !== undefined && Number.isFinite(own) ? rounded(own) : "…";
        return (
          <li key={what}>
            {what}: <b>{shown}</b>{" "}
            <span>
              ({source}: {rounded(value)})
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** Reads a number off a finished study, in the way that `valuescope figure` does. */
export function readOff({ results }: StudyReport, curve: string, { take, line }: Published) {
  const own = results.filter(({ settings }) => !line || settings.label === line);
  if (take === "least_average") {
    const whole = own.filter((result) => lostIn(result) === 0);
    return extent(whole.flatMap(({ averages }) => averages[curve]?.mean ?? []))[0];
  }
  const { x = [], mean = [] } = own[0]?.curves[curve] ?? {};
  const lastTenth = mean.slice(x.findIndex((when) => when > 0.9 * (x.at(-1) ?? 0)));
  return lastTenth.reduce((sum, value) => sum + value, 0) / lastTenth.length;
}
