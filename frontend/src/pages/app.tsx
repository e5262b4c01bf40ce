import { useLayoutEffect } from "preact/hooks";
import { useHealth } from "../client/hooks";
import { IconButton } from "../controls/icon-button";
import { AppearanceContext, useAppearance } from "../drawing/appearance";
import { scenes } from "../scenes";
import { Home } from "./home";
import { useRoute } from "./route";
import { ScenePage } from "./scene-page";
import { Starting } from "./starting";

export function App() {
  const [appearance, swapTheme] = useAppearance();
  const health = useHealth();
  const { page, query, visit } = useRoute();
  const scene = scenes.find(({ id }) => id === page);

  useLayoutEffect(() => {
    document.title = scene ? `${scene.title} · Valuescope` : "Valuescope";
  }, [scene]);

  if (!health) return null;
  if (health === "unreachable" || !health.ready) return <Starting health={health} />;
  return (
    <AppearanceContext.Provider value={appearance}>
      {scene ? <ScenePage key={visit} scene={scene} query={query} /> : <Home missing={page} />}
      <aside class="theme" aria-label="Theme">
        <IconButton icon="theme" label="Swap light and dark" onClick={swapTheme} />
      </aside>
    </AppearanceContext.Provider>
  );
}
