import { rounded } from "../../format";
import type { Comparison, StudyPanel } from "../api";

type Published = NonNullable<StudyPanel["published"]>[number];

interface Props {
  published: Published[];
  found: Comparison[] | undefined;
}

/** The published numbers, each beside ours once that is known. */
export function Comparisons({ published, found }: Props) {
  return (
    <ul class="comparisons">
      {published.map(({ what, source, value }, i) => {
        const own = found?.[i]?.ours;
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
