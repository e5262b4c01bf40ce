import { useLayoutEffect, useState } from "preact/hooks";
import type { Route } from "./route";

type Module = typeof import("../workbench/workbench");

/** The workbench, whose code is fetched only once it is opened. */
export function LazyWorkbench({ route }: { route: Route }) {
  const [module, setModule] = useState<Module | "lost">();
  useLayoutEffect(() => {
    import("../workbench/workbench").then(setModule, () => setModule("lost"));
  }, []);
  if (module !== "lost")
    return module ? <module.Workbench key={route.visit} route={route} /> : null;
  return (
    <p class="starting" role="alert">
      The workbench could not be loaded. Reload the page to try again.
    </p>
  );
}
