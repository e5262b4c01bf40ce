import "../styles/presenting.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { playsAtOnce } from "../client/hooks";
import { KnobControl } from "../controls/knob";
import { Prose } from "../controls/prose";
import { Transport } from "../controls/transport";
import { useLectern } from "../hall/lectern";
import { RelayContext } from "../hall/relay";
import { type Phase, useOpening } from "../hall/use-opening";
import { usePresenting } from "../hall/use-presenting";
import { isVeiled } from "../hall/veil";
import type { Entry, Position } from "../scenes/library";
import type { Scene } from "../scenes/scene";
import { panelsOf } from "../scenes/settings";
import { useKnobs } from "../scenes/use-knobs";
import { TimelineBar } from "../timeline/bar";
import { Asking } from "./asking";
import { KeyList, toggleFullScreen, useKeys } from "./keys";
import { Lead } from "./lead";
import { castOf, Stage } from "./panel";
import { linkTo, linkToWorkbench } from "./route";
import { Tool, Whereabouts } from "./scene-header";
import { Notice, SceneProgress } from "./status";

interface Props {
  scene: Scene;
  position: Position;
  query: URLSearchParams;
}

/**
 * Any scene, learning live. With `bare` in its address it has only its pictures and controls.
 * Before a class, one with a question waits for their votes.
 */
export function ScenePage({ scene, position, query }: Props) {
  const isBare = query.has("bare");
  const isCopy = query.has("from");
  const anyLectern = useLectern();
  const lectern = isBare || isCopy ? undefined : anyLectern;
  const asksFirst = !!(scene.question && lectern?.attendance.followers);
  const { settings, complaints, specs, session, turn } = useKnobs(
    scene,
    query,
    playsAtOnce() && !asksFirst,
  );
  const [opening, setPhase] = useOpening(lectern, asksFirst ? "open" : "closed");
  const { phase } = opening;
  const [showsKeys, setShowsKeys] = useState(false);
  const tally = usePresenting(lectern, { scene, settings, session }, opening);
  const cast = castOf(scene, session);
  const learns = specs.length > 0;
  const bareLink = linkTo(scene.id, { ...settings, bare: 1 });

  useLayoutEffect(
    () => history.replaceState(history.state, "", isBare ? bareLink : linkTo(scene.id, settings)),
    [scene, settings],
  );

  const open = (entry: Entry | undefined) => () => entry && location.assign(entry.url);
  const ask = (phase: Phase) => () => scene.question && setPhase(phase);
  const toggleQuestion = ask(phase === "closed" ? "open" : "closed");
  const showKeys = () => setShowsKeys(true);

  useKeys({
    r: () => session.reset(),
    s: () => session.step(scene.step),
    f: toggleFullScreen,
    ...(!isBare && {
      ArrowRight: open(position.next),
      PageDown: open(position.next),
      ArrowLeft: open(position.previous),
      PageUp: open(position.previous),
      g: () => location.assign(linkTo("")),
      q: toggleQuestion,
      a: ask("revealed"),
      ...(tally && { v: ask("tallied") }),
      "?": showKeys,
    }),
  });

  const question = phase !== "closed" && scene.question;
  return (
    <main
      class={isBare ? "scene lesson bare" : "scene lesson"}
      data-veiled={(asksFirst || !!tally) && isVeiled(phase, session.pictures)}
    >
      <header>
        {!isBare && (
          <a class="back" href={linkTo("")}>
            Valuescope
          </a>
        )}
        <h1>{scene.title}</h1>
        {scene.question && !isBare && (
          <button type="button" class="ask" aria-expanded={!!question} onClick={toggleQuestion}>
            Question
          </button>
        )}
        {learns && <SceneProgress runs={cast.runs} />}
        {!isBare && (
          <Whereabouts position={position}>
            <Tool icon="screen" label="Full screen" onClick={toggleFullScreen} />
            <Tool icon="keys" label="Keys and embedding" onClick={showKeys} />
          </Whereabouts>
        )}
      </header>
      {isCopy && (
        <p class="own-copy">
          This copy is yours.
          <a class="action" href={linkTo("follow")}>
            Back to the class
          </a>
        </p>
      )}
      {question && (
        <Asking
          {...{ question, phase, setPhase, tally }}
          isRunning={session.playing && !session.ended}
          runExperiment={learns ? () => session.playFromStart() : undefined}
        />
      )}
      {!question && !isBare && <Lead scene={scene} />}
      <RelayContext.Provider value={lectern}>
        <Stage arrangement={{ ...scene, panels: panelsOf(scene, settings) }} {...cast} />
      </RelayContext.Provider>
      {learns && !isBare && (
        <TimelineBar session={session} labels={scene.runs.map(({ label }) => label)} />
      )}
      <div class="small-print">
        <div>
          {scene.correction && (
            <p class="correction">
              <b>Unlike the slides:</b> <Prose text={scene.correction} />
            </p>
          )}
          <Notice playback={session} runs={cast.runs} note={scene.note} complaints={complaints} />
        </div>
        {learns && !isBare && <a href={linkToWorkbench(specs)}>Open in the workbench</a>}
      </div>
      {(learns || scene.knobs.length > 0) && (
        <div class="controls">
          {learns && (
            <Transport
              playback={session}
              speed={scene.speed}
              {...(scene.step && { step: scene.step })}
            />
          )}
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
      )}
      {showsKeys && (
        <KeyList
          embed={new URL(bareLink, location.href).href}
          onClose={() => setShowsKeys(false)}
        />
      )}
    </main>
  );
}
