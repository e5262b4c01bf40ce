import { counted, exact } from "../format";
import { Rows } from "./parts/rows";
import type { ViewProps } from "./view";

const DIMENSIONS = [1, 2, 4, 6, 10];
const MOST_DIGITS = 17;

const inWords = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });

function spelt(count: number): string {
  return count < 1e6 ? exact(count) : inWords.format(Number(count.toPrecision(2)));
}

/** How many cells a grid as fine as the run's has, as the state gains dimensions. */
export function CellCounts({ run: { snapshot, slot } }: ViewProps) {
  const side = (snapshot.problem.tilings?.[0]?.edges[0]?.length ?? 2) - 1;
  const rows = DIMENSIONS.map((count) => ({
    name: counted(count, "dimension"),
    reading: spelt(side ** count),
    share: (count * Math.log10(side)) / MOST_DIGITS,
  }));
  return <Rows rows={rows} slot={slot} />;
}
