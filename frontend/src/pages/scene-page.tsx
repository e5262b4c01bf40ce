import "../styles/presenting.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { KnobControl } from "../controls/knob";
import { Prose } from "../controls/prose";
import { Transport } from "../controls/transport";
import type { Entry, Position } from "../scenes/library";
import type { Scene } from "../scenes/scene";
import { panelsOf } from "../scenes/settings";
import { useKnobs } from "../scenes/use-knobs";
import { TimelineBar } from "../timeline/bar";
import { Formula } from "./formula";
import { KeyList, toggleFullScreen, useKeys } from "./keys";
import { castOf, Stage } from "./panel";
import { QuestionCard } from "./question";
import { linkTo, linkToWorkbench } from "./route";
import { Tool, Whereabouts } from "./scene-header";
import { Notice, Progress } from "./status";

interface Props {
  scene: Scene;
  position: Position;
  query: URLSearchParams;
}

/** Any scene, learning live. With `bare` in its address it has only its pictures and controls. */
export function ScenePage({ scene, position, query }: Props) {
  const isBare = query.has("bare");
  const { settings, complaints, specs, session, turn } = useKnobs(scene, query);
  const [asking, setAsking] = useState<"no" | "open" | "revealed">("no");
  const keyList = useRef<HTMLDialogElement>(null);
  const cast = castOf(scene, session);
  const learns = specs.length > 0;
  const bareLink = linkTo(scene.id, { ...settings, bare: 1 });

  useLayoutEffect(
    () => history.replaceState(null, "", isBare ? bareLink : linkTo(scene.id, settings)),
    [scene, settings],
  );

  const open = (entry: Entry | undefined) => () => entry && location.assign(entry.url);
  const toggleQuestion = () => setAsking(asking === "no" ? "open" : "no");
  const reveal = () => setAsking("revealed");
  const showKeys = () => keyList.current?.showModal();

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
      a: reveal,
      "?": showKeys,
    }),
  });

  const counter =
    cast.runs.find(({ snapshot }) => snapshot.problem.curve_unit === "steps") ?? cast.runs[0];
  const question = asking !== "no" && scene.question;
  return (
    <main class={isBare ? "scene lesson bare" : "scene lesson"}>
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
        {learns && <Progress run={counter} />}
        {!isBare && (
          <Whereabouts position={position}>
            <Tool icon="screen" label="Full screen" onClick={toggleFullScreen} />
            <Tool icon="keys" label="Keys and embedding" onClick={showKeys} />
          </Whereabouts>
        )}
      </header>
      {question && (
        <QuestionCard question={question} isRevealed={asking === "revealed"} reveal={reveal} />
      )}
      {!question && !isBare && <Lead scene={scene} />}
      <Stage arrangement={{ ...scene, panels: panelsOf(scene, settings) }} {...cast} />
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
      <KeyList dialog={keyList} embed={new URL(bareLink, location.href).href} />
    </main>
  );
}

function Lead({ scene: { text, formulas } }: { scene: Scene }) {
  return (
    <div class="lead">
      <p>{text}</p>
      <div class="formulas">
        {formulas.map((tex) => (
          <Formula key={tex} tex={tex} />
        ))}
      </div>
    </div>
  );
}
