import "../styles/workbench.css";
import "../styles/inputs.css";
import "../styles/form.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { api } from "../client/api";
import { RETRY_MS } from "../client/stream";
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
  const [catalog, setCatalog] = useState(known);
  useLayoutEffect(() => {
    let timer: number | undefined;
    async function load() {
      known ??= await api.catalog().catch(() => undefined);
      if (known) setCatalog(known);
      else timer = setTimeout(load, RETRY_MS);
    }
    load();
    return () => clearTimeout(timer);
  }, []);
  if (catalog) return <BenchPage catalog={catalog} query={query} />;
  return (
    <p class="starting" role="status">
      Asking the server what it can run…
    </p>
  );
}
