import "../styles/workbench.css";
import "../styles/inputs.css";
import "../styles/form.css";
import type { Route } from "../pages/route";
import { useCatalog } from "../specs/catalog";
import { MOST_RUNS } from "../specs/draft";
import { BenchPage } from "./bench-page";
import { RunPage } from "./run-page";

/** `#/workbench`, or `#/run/{id}` with any further ids after a plus sign. */
export function Workbench({ route: { page, query } }: { route: Route }) {
  if (page === "workbench") return <Bench query={query} />;
  return <RunPage ids={page.slice("run/".length).split("+", MOST_RUNS)} query={query} />;
}

function Bench({ query }: { query: URLSearchParams }) {
  const catalog = useCatalog();
  if (catalog) return <BenchPage catalog={catalog} query={query} />;
  return (
    <p class="starting" role="status">
      Asking the server what it can run…
    </p>
  );
}
