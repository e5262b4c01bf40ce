import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Playback } from "../client/playback";
import { Badge, letterOf } from "../controls/badge";
import { Transport } from "../controls/transport";
import { linkTo } from "../pages/route";
import { Notice, Progress } from "../pages/status";
import type { Speed } from "../scenes/scene";
import { useCatalog } from "../specs/catalog";
import type { Draft } from "../specs/draft";
import { distinction, kindName, runTitle } from "../specs/names";
import { TimelineBar } from "../timeline/bar";
import type { Run } from "../views/view";
import { CopyButton } from "./copy-button";
import type { Viewing } from "./link";
import { Pictures } from "./pictures/pictures";
import { asCurl, asPython } from "./snippets";

interface Props {
  title: string;
  /** Stands beside the title. */
  menu: ComponentChildren;
  playback: Playback;
  speed: Speed;
  /** The runs that can be copied. */
  drafts: Draft[];
  /** Whether the pictures are still those of earlier settings. */
  isStale?: boolean;
  complaints?: string[];
  /** The run that the side panel and the timeline's tools are about. */
  slot: number;
  onSelect(slot: number): void;
  viewing: Viewing;
  onView(viewing: Viewing): void;
  /** The side panel. */
  children: ComponentChildren;
}

function runsOf({ pictures }: Playback): Run[] {
  return pictures.map((picture, slot) => ({
    ...picture,
    slot,
    label: pictures.length > 1 ? letterOf(slot) : kindName(picture.spec.algorithm.kind),
  }));
}

/** The frame of the workbench: a side panel, the pictures, and the transport. */
export function Desk({ playback, drafts, isStale, complaints = [], ...props }: Props) {
  const [showsPanel, setShowsPanel] = useState(true);
  const runs = runsOf(playback);
  const isWaiting = (isStale || runs.length === 0) && !playback.refusals.some(Boolean);

  return (
    <main class="scene workbench">
      <header>
        <a class="back" href={linkTo("")}>
          Valuescope
        </a>
        <h1>{props.title}</h1>
        {props.menu}
        <span hidden data-on-slides>
          {runs.length === 1 && runs[0] && runTitle(runs[0].spec)}
        </span>
        {isWaiting ? <Progress run={undefined} /> : runs.length === 1 && <Progress run={runs[0]} />}
      </header>
      <div class="desk">
        <div class={isStale ? "results stale" : "results"}>
          {runs.length > 1 && <Legend runs={runs} />}
          {runs.length > 0 && (
            <Pictures runs={runs} viewing={props.viewing} onChange={props.onView} />
          )}
          <Notice playback={playback} runs={runs} note={noteOn(runs)} complaints={complaints} />
        </div>
        <div class="panel" hidden={!showsPanel}>
          {props.children}
        </div>
      </div>
      <TimelineBar session={playback} choice={[props.slot, props.onSelect]} />
      <div class="controls">
        <Transport playback={playback} speed={props.speed} />
        <div class="actions">
          {drafts.length > 0 && (
            <>
              <CopyButton label="Copy as curl" write={() => asCurl(drafts)} />
              <CopyButton label="Copy as Python" write={() => asPython(drafts)} />
            </>
          )}
          <button type="button" class="button" onClick={() => setShowsPanel(!showsPanel)}>
            {showsPanel ? "Hide settings" : "Show settings"}
          </button>
        </div>
      </div>
    </main>
  );
}

/** Why an exact answer is missing, if one is. */
function noteOn(runs: Run[]): string {
  const notes = runs.flatMap(({ label, snapshot: { reference } }) =>
    reference?.note && !reference.note.startsWith("numerical")
      ? `${label}: ${reference.note}.`
      : [],
  );
  return notes.join(" ");
}

/** What sets each run apart, and how far it has come. */
function Legend({ runs }: { runs: Run[] }) {
  const catalog = useCatalog();
  return (
    <ul class="legend" style={{ "--runs": runs.length }}>
      {runs.map((run) => (
        <li key={run.slot}>
          <Badge slot={run.slot} /> <b>{catalog && distinction(catalog, runs, run.slot)}</b>
          <Progress run={run} brief={runs.length > 2} />
        </li>
      ))}
    </ul>
  );
}
