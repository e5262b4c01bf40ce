import type { FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** A component whose code is fetched only once it is shown. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  let Loaded: FunctionComponent<Props> | undefined;
  return function Lazy(props) {
    const [state, setState] = useState<"loading" | "loaded" | "lost">("loading");
    useLayoutEffect(() => {
      load().then(
        (component) => {
          Loaded = component;
          setState("loaded");
        },
        () => setState("lost"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return state === "lost" ? (
      <p class="notice warning" role="alert">
        This could not be loaded. Reload the page to try again.
      </p>
    ) : null;
  };
}
