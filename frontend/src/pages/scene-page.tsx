import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useSession } from "../client/hooks";
import { KnobControl } from "../controls/knob";
import { SpeedSlider } from "../controls/speed-slider";
import { Transport } from "../controls/transport";
import type { Scene } from "../scenes/scene";
import { readSettings, type Setting, specsOf } from "../scenes/settings";
import { Formula } from "./formula";
import { Stage } from "./panel";
import { linkTo } from "./route";
import { Notice, Progress } from "./status";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Any scene, learning live. */
export function ScenePage({ scene, query }: { scene: Scene; query: URLSearchParams }) {
  const [{ settings, complaints }, setForm] = useState(() => readSettings(scene, query));
  const specs = useMemo(() => specsOf(scene, settings), [scene, settings]);
  const session = useSession(specs, scene.speed.ramp, {
    playing: !reducedMotion.matches,
    cursor: scene.cursor,
  });

  useLayoutEffect(
    () => history.replaceState(null, "", linkTo(scene.id, settings)),
    [scene, settings],
  );

  function turn(id: string, setting: Setting) {
    setForm({ settings: { ...settings, [id]: setting }, complaints: [] });
  }

  return (
    <main class="scene">
      <header>
        <a href={linkTo("")}>Valuescope</a>
        <h1>{scene.title}</h1>
        <Progress scene={scene} session={session} />
      </header>
      <div class="lead">
        <p>{scene.text}</p>
        <div class="formulas">
          {scene.formulas.map((tex) => (
            <Formula key={tex} tex={tex} />
          ))}
        </div>
      </div>
      <Stage scene={scene} session={session} />
      <Notice scene={scene} session={session} complaints={complaints} />
      <div class="controls">
        <div class="playback">
          <Transport session={session} step={scene.step} />
          <SpeedSlider
            speed={scene.speed}
            pace={session.wishes.pace}
            onChange={(pace) => session.setPace(pace)}
          />
        </div>
        <div class="knobs">
          {scene.knobs.map((knob) => (
            <KnobControl
              key={knob.id}
              knob={knob}
              settings={settings}
              onChange={(setting) => turn(knob.id, setting)}
            />
          ))}
        </div>
      </div>
    </main>
  );
}
