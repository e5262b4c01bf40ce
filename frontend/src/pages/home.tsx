import { useMemo } from "preact/hooks";
import { useSession } from "../client/hooks";
import { FULL_SPEED } from "../client/ramp";
import { scenes } from "../scenes";
import type { Scene } from "../scenes/scene";
import { readSettings, specsOf } from "../scenes/settings";
import { castOf, PanelView } from "./panel";
import { linkTo } from "./route";

/** The gallery. `missing` is the name of a page that was asked for and does not exist. */
export function Home({ missing }: { missing: string }) {
  return (
    <main class="home">
      <header>
        <h1>Valuescope</h1>
        <p class="tagline">
          Watch reinforcement learning with function approximation, as it learns.
        </p>
      </header>
      {missing && (
        <p class="notice warning" role="alert">
          There is no scene called “{missing}”. Here are the ones there are.
        </p>
      )}
      <ul class="gallery">
        {scenes.map((scene) => (
          <li key={scene.id}>
            <a class="card" href={linkTo(scene.id)}>
              <Thumbnail scene={scene} />
              <h2>{scene.title}</h2>
              <p>{scene.teaser}</p>
            </a>
          </li>
        ))}
      </ul>
      <a class="card invitation" href={linkTo("workbench")}>
        <h2>Workbench ›</h2>
        <p>Put any problem, approximator and algorithm together, and compare up to four runs.</p>
      </a>
      <footer>
        Every picture is a real run on this server, which scripts can drive too:{" "}
        <a href="docs">API reference</a>
      </footer>
    </main>
  );
}

/** One of a scene's own panels, showing a short run at full speed. */
function Thumbnail({ scene }: { scene: Scene }) {
  const { area, stop } = scene.thumbnail;
  const specs = useMemo(
    () => specsOf(scene, readSettings(scene).settings).map((spec) => ({ ...spec, stop })),
    [scene, stop],
  );
  const session = useSession(specs, FULL_SPEED, { playing: true, cursor: scene.cursor });
  const panel = scene.panels.find((panel) => panel.area === area);
  return (
    <div class="thumbnail" inert>
      {session.refusals.find(Boolean)?.message}
      {panel && <PanelView panel={panel} {...castOf(scene, session)} />}
    </div>
  );
}
