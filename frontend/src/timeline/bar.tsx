import "../styles/timeline.css";
import { useState } from "preact/hooks";
import type { Playback } from "../client/playback";
import { letterOf } from "../controls/badge";
import { keepFocus } from "../controls/keep-focus";
import { lazy } from "../controls/lazy";
import { Scrubber } from "./scrubber";

const TOOLS = [
  {
    name: "Fork",
    hint: "Carry on from this moment with other settings",
    icon: "M3 16h18M7 16c5 0 4-9 9-9h5",
    pauses: true,
    Dialog: lazy(async () => (await import("./fork")).ForkDialog),
  },
  {
    name: "Microscope",
    hint: "Look inside one update",
    icon: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l5 5",
    pauses: true,
    Dialog: lazy(async () => (await import("./microscope/microscope")).MicroscopeDialog),
  },
  {
    name: "Link",
    hint: "Keep the run, and copy a link to this moment",
    icon: "M9 7H7a5 5 0 0 0 0 10h2M15 7h2a5 5 0 0 1 0 10h-2M8 12h8",
    Dialog: lazy(async () => (await import("./link")).LinkDialog),
  },
  {
    name: "Download",
    hint: "Curves, values, weights or the whole run",
    icon: "M12 4v11M7 11l5 5 5-5M5 20h14",
    Dialog: lazy(async () => (await import("./downloads")).DownloadDialog),
  },
  {
    name: "100 seeds",
    hint: "Repeat this run over 100 seeds",
    icon: "M3 4c4 8 9 8 18 8M3 9c4 8 9 8 18 8M3 14c3 6 7 7 12 7",
    Dialog: lazy(async () => (await import("./repeat")).RepeatDialog),
  },
];

interface Props {
  session: Playback;
  /** The names of the runs, in order. By default they are lettered. */
  labels?: string[];
  /** The run that the tools act on, if the page has a say in that. */
  choice?: [slot: number, choose: (slot: number) => void];
}

/** One row under the pictures, for going back in runs, looking inside them and taking them away. */
export function TimelineBar({ session, labels, choice }: Props) {
  const ownChoice = useState(0);
  const [open, setOpen] = useState<(typeof TOOLS)[number]>();
  const { pictures } = session;
  const [chosen, choose] = choice ?? ownChoice;
  const slot = Math.min(chosen, pictures.length - 1);

  return (
    <section class="timeline" aria-label="Timeline tools">
      <Scrubber playback={session} />
      <div class="tools">
        {pictures.length > 1 && (
          <select
            class="tool"
            aria-label="The run to act on"
            value={slot}
            onChange={(event) => choose(event.currentTarget.selectedIndex)}
          >
            {pictures.map((_, i) => (
              <option key={i} value={i}>
                {labels?.[i] ?? `Run ${letterOf(i)}`}
              </option>
            ))}
          </select>
        )}
        {TOOLS.map((tool) => (
          <button
            key={tool.name}
            type="button"
            class="tool"
            title={tool.hint}
            disabled={slot < 0}
            onClick={() => {
              if (tool.pauses) session.pause();
              setOpen(tool);
            }}
            onMouseDown={keepFocus}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={tool.icon} />
            </svg>
            {tool.name}
          </button>
        ))}
      </div>
      {open && slot >= 0 && (
        <open.Dialog session={session} slot={slot} onClose={() => setOpen(undefined)} />
      )}
    </section>
  );
}
