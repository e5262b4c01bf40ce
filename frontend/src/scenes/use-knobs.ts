import { useMemo, useState } from "preact/hooks";
import { useSession } from "../client/hooks";
import type { Spec } from "../client/types";
import { readOrigins } from "../pages/route";
import { detailOf } from "./detail";
import type { Scene } from "./scene";
import { readSettings, type Setting, specsOf } from "./settings";

function changesBetween({ algorithm: before }: Spec, { algorithm: after }: Spec) {
  const old: Record<string, unknown> = before;
  return Object.entries(after).filter(
    ([name, value]) => typeof value === "number" && value !== old[name],
  );
}

/** A scene's knobs, and the runs that follow them. A knob restarts the runs unless it is live. */
export function useKnobs(scene: Scene, query: URLSearchParams, playing: boolean) {
  const [{ settings, complaints }, setForm] = useState(() => readSettings(scene, query));
  const specs = specsOf(scene, settings);
  const live = scene.knobs.filter((knob) => knob.live);
  const held = Object.fromEntries(live.map(({ id, initial }) => [id, initial]));
  const launched = useMemo(() => specs, [JSON.stringify(specsOf(scene, { ...settings, ...held }))]);
  const wishes = { playing, cursor: scene.cursor, detail: detailOf(scene) };
  const session = useSession(launched, scene.speed.ramp, wishes, readOrigins(query));

  function turn(id: string, setting: Setting) {
    const turned = { ...settings, [id]: setting };
    setForm({ settings: turned, complaints: [] });
    if (!(id in held)) return;
    specsOf(scene, turned).forEach((spec, i) => {
      const changes = changesBetween(specs[i] ?? spec, spec);
      if (changes.length > 0) session.tune(i, Object.fromEntries(changes));
    });
  }

  return { settings, complaints, specs, session, turn };
}
