import { useLayoutEffect } from "preact/hooks";
import { me } from "../client/identity";
import { IconButton } from "../controls/icon-button";
import { AppearanceContext, useAppearance } from "../drawing/appearance";
import { ClassButton } from "../hall/class-button";
import { positionOf, useLessons, useScene } from "../scenes/library";
import { Home } from "./home";
import { useRoute } from "./route";
import { ScenePage } from "./scene-page";
import { Starting } from "./starting";
import { isTool, ToolPage } from "./tools";
import { useHealth } from "./use-health";

export function App() {
  const [appearance, swapTheme] = useAppearance();
  const health = useHealth();
  const route = useRoute();
  const { page, query, visit } = route;
  const lessons = useLessons();
  const position = lessons && positionOf(lessons, page);
  const scene = useScene(position && page);
  useScene(position?.next?.id); // so that it opens at once
  const title = position?.entry.title;

  useLayoutEffect(() => {
    if (!isTool(route)) document.title = title ? `${title} · Valuescope` : "Valuescope";
  }, [title, page]);

  if (!health) return null;
  if (health === "unreachable" || !health.ready) return <Starting health={health} />;
  return (
    <AppearanceContext.Provider value={appearance}>
      {me.wasTurnedAway && visit === 0 && (
        <p class="notice warning" role="alert">
          The token in that link is not this server’s. To present, open the link that it printed.
        </p>
      )}
      {position && scene && <ScenePage key={visit} {...{ scene, position, query }} />}
      <ToolPage route={route} />
      {lessons && !position && !isTool(route) && <Home lessons={lessons} missing={page} />}
      <aside class="corner" aria-label="Page">
        {health.shared && page !== "follow" && !query.has("bare") && <ClassButton />}
        <IconButton icon="theme" label="Swap light and dark" onClick={swapTheme} />
      </aside>
    </AppearanceContext.Provider>
  );
}
