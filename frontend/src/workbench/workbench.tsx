import "../styles/workbench.css";
import "../styles/inputs.css";
import "../styles/form.css";
import { api } from "../client/api";
import { useFetched } from "../client/hooks";
import type { Catalog } from "../client/types";
import type { Route } from "../pages/route";
import { BenchPage } from "./bench-page";
import { MOST_RUNS } from "./draft";
import { RunPage } from "./run-page";

let known: Catalog | undefined;

/** `#/workbench`, or `#/run/{id}` with any further ids after a plus sign. */
export function Workbench({ route: { page, query } }: { route: Route }) {
  if (page === "workbench") return <Bench query={query} />;
  return <RunPage ids={page.slice("run/".length).split("+", MOST_RUNS)} query={query} />;
}

function Bench({ query }: { query: URLSearchParams }) {
  const { answer: catalog = known } = useFetched(async () => known ?? api.catalog());
  known = catalog;
  if (catalog) return <BenchPage catalog={catalog} query={query} />;
  return (
    <p class="starting" role="status">
      Asking the server what it can run…
    </p>
  );
}
