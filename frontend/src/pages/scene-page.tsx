import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { playsAtOnce, useSession } from "../client/hooks";
import { KnobControl } from "../controls/knob";
import { Transport } from "../controls/transport";
import type { Scene } from "../scenes/scene";
import { readSettings, type Setting, specsOf } from "../scenes/settings";
import { Formula } from "./formula";
import { castOf, Stage } from "./panel";
import { linkTo, linkToWorkbench } from "./route";
import { Notice, Progress } from "./status";

/** Any scene, learning live. */
export function ScenePage({ scene, query }: { scene: Scene; query: URLSearchParams }) {
  const [{ settings, complaints }, setForm] = useState(() => readSettings(scene, query));
  const specs = useMemo(() => specsOf(scene, settings), [scene, settings]);
  const session = useSession(specs, scene.speed.ramp, {
    playing: playsAtOnce(),
    cursor: scene.cursor,
  });
  const cast = castOf(scene, session);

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
        <a class="back" href={linkTo("")}>
          Valuescope
        </a>
        <h1>{scene.title}</h1>
        <a href={linkToWorkbench(specs)}>Open in the workbench</a>
        <Progress run={cast.runs[0]} />
      </header>
      <div class="lead">
        <p>{scene.text}</p>
        <div class="formulas">
          {scene.formulas.map((tex) => (
            <Formula key={tex} tex={tex} />
          ))}
        </div>
      </div>
      <Stage arrangement={scene} {...cast} />
      <Notice playback={session} runs={cast.runs} note={scene.note} complaints={complaints} />
      <div class="controls">
        <Transport playback={session} speed={scene.speed} step={scene.step} />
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
