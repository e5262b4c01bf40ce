import { useLayoutEffect } from "preact/hooks";
import { useHealth } from "../client/hooks";
import { IconButton } from "../controls/icon-button";
import { AppearanceContext, useAppearance } from "../drawing/appearance";
import { scenes } from "../scenes";
import { Home } from "./home";
import { LazyWorkbench } from "./lazy-workbench";
import { useRoute } from "./route";
import { ScenePage } from "./scene-page";
import { Starting } from "./starting";

export function App() {
  const [appearance, swapTheme] = useAppearance();
  const health = useHealth();
  const route = useRoute();
  const { page, query, visit } = route;
  const scene = scenes.find(({ id }) => id === page);
  const isWorkbench = page === "workbench" || page.startsWith("run/");
  const title = isWorkbench ? "Workbench" : scene?.title;

  useLayoutEffect(() => {
    document.title = title ? `${title} · Valuescope` : "Valuescope";
  }, [title]);

  if (!health) return null;
  if (health === "unreachable" || !health.ready) return <Starting health={health} />;
  return (
    <AppearanceContext.Provider value={appearance}>
      {scene && <ScenePage key={visit} scene={scene} query={query} />}
      {isWorkbench && <LazyWorkbench route={route} />}
      {!scene && !isWorkbench && <Home missing={page} />}
      <aside class="theme" aria-label="Theme">
        <IconButton icon="theme" label="Swap light and dark" onClick={swapTheme} />
      </aside>
    </AppearanceContext.Provider>
  );
}
