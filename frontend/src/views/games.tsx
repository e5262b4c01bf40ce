import type { components } from "../client/schema";
import { useInsight } from "./parts/insight";
import { Placeholder } from "./parts/placeholder";
import { Rows } from "./parts/rows";
import type { ViewProps } from "./view";

/** Each answer costs the server 300 games, so it is asked for less often as the run goes on. */
const ASKED_PER_TENFOLD = 8;

/** How the weights so far fare in every maze. */
export function Games({ run }: ViewProps) {
  const { environment } = run.spec;
  const when = Math.floor(ASKED_PER_TENFOLD * Math.log10(run.snapshot.episodes + 1));
  const games = useInsight<components["schemas"]["Games"][]>(run, "games", when);
  if (!games) return <Placeholder text="playing…" />;
  const home = environment.kind === "maze" && environment.layout;
  const rows = games.map(({ layout, won }) => ({
    name: `${layout} (${layout === home ? "learnt here" : "never seen"})`,
    reading: `${Math.round(100 * won)}% won`,
    share: won,
  }));
  return <Rows rows={rows} slot={run.slot} />;
}
