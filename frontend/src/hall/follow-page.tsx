import "../styles/presenting.css";
import "../styles/hall.css";
import { usePlayback } from "../client/hooks";
import { momentOf } from "../client/snapshot";
import { Lead } from "../pages/lead";
import { castOf, Stage } from "../pages/panel";
import { QuestionCard } from "../pages/question";
import { linkTo, linkToFork } from "../pages/route";
import { failuresOf, SceneProgress, SmallPrint } from "../pages/status";
import { useScene } from "../scenes/library";
import type { Scene } from "../scenes/scene";
import { panelsOf, readSettings, type Settings } from "../scenes/settings";
import { Following } from "./following";
import type { Stage as Shown } from "./lectern";
import { RelayContext } from "./relay";
import { isVeiled } from "./veil";

/** One who joins after the presenter has left a scene gets no pictures until the next. */
const WAITING = "Waiting for the presenter’s pictures…";

/** Whatever scene the presenter has open, to watch, vote on, or take a copy of. */
export function FollowPage() {
  const following = usePlayback((onChange) => new Following(onChange));
  const { stage, trouble } = following;
  const scene = useScene(stage?.scene);
  if (stage && scene) return <Followed key={stage.showing} {...{ following, stage, scene }} />;
  return (
    <main class="starting">
      <h1>You are in the class</h1>
      <p role="status">{trouble || "The next scene that the presenter opens will appear here."}</p>
      <a href={linkTo("")}>Look through the scenes meanwhile</a>
    </main>
  );
}

interface Props {
  following: Following;
  stage: Shown;
  scene: Scene;
}

function Followed({ following, stage, scene }: Props) {
  const { pictures, trouble } = following;
  const settings = { ...readSettings(scene).settings, ...stage.settings };
  const cast = castOf(scene, { pictures, cursor: stage.cursor ?? undefined, moveCursor() {} });
  const phase = stage.question ?? "closed";
  const isWaiting = scene.runs.length > 0 && pictures.length === 0;
  const origins = pictures.map(({ id, snapshot }, i) => ({
    id,
    ...(stage.runs?.[i]?.position != null && momentOf(snapshot)),
  }));
  return (
    <main class="scene lesson follow" data-veiled={isVeiled(phase, pictures)}>
      <header>
        <span class="on-air">Following the class</span>
        <h1>{scene.title}</h1>
        {scene.runs.length > 0 && <SceneProgress runs={cast.runs} />}
      </header>
      {scene.question && phase !== "closed" ? (
        <QuestionCard
          question={scene.question}
          isRevealed={phase === "revealed"}
          picked={following.vote}
          onPick={phase === "open" ? (choice) => following.cast(choice) : undefined}
          tally={following.tally}
        >
          {phase === "open" && (
            <span role="status">
              {following.vote
                ? "Your vote is in. You can still change it."
                : "Tap your prediction."}
            </span>
          )}
        </QuestionCard>
      ) : (
        <Lead scene={scene} />
      )}
      <RelayContext.Provider value={following}>
        <Stage arrangement={{ ...scene, panels: panelsOf(scene, settings) }} {...cast} />
      </RelayContext.Provider>
      <SmallPrint
        warning={trouble || failuresOf(cast.runs)}
        note={isWaiting ? WAITING : scene.note}
      />
      <div class="controls">
        <Knobs scene={scene} settings={settings} />
        <a class="action" href={linkToFork(scene.id, settings, origins)}>
          Try it yourself
        </a>
      </div>
    </main>
  );
}

function Knobs({ scene, settings }: { scene: Scene; settings: Settings }) {
  return (
    <dl class="knobs">
      {scene.knobs.map(({ id, label }) => (
        <div key={id} class="setting">
          <dt>{label}</dt>
          <dd>{settings[id]}</dd>
        </div>
      ))}
    </dl>
  );
}
