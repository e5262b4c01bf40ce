import "../styles/history.css";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { api } from "../client/api";
import { useAction, usePolled } from "../client/hooks";
import { linkToRuns } from "../pages/route";
import { ToolFrame } from "../pages/tool-frame";
import { useCatalog } from "../specs/catalog";
import { studies } from "../studies/api";
import { RunEntry, StudyEntry } from "./entries";

const POLL_MS = 2000;
const AT_A_TIME = 50;

async function stocktake() {
  const [health, runs, kept] = await Promise.all([api.health(), api.keptRuns(), studies.kept()]);
  return { storing: health.storing, runs: runs.toReversed(), studies: kept.toReversed() };
}

/** The runs and studies that the server keeps, the newest first. */
export function History() {
  const { answer, trouble, refresh } = usePolled(stocktake, () => POLL_MS);
  const catalog = useCatalog();
  const action = useAction();
  const act = (request: () => Promise<unknown>) => action.act(request).then(refresh);
  const open = (file: File) =>
    action.act(async () => {
      location.hash = linkToRuns([(await api.importRun(file)).id]);
    });

  return (
    <ToolFrame
      title="History"
      aside={<FileButton onChoose={open} />}
      warnings={[
        answer?.storing === false &&
          "The data folder cannot be written, so all this ends with the server. Download what you need.",
        action.trouble || trouble,
      ]}
    >
      {answer && catalog && (
        <>
          <Shelf title="Runs" empty="None yet. A run is kept once you link to it or fork it.">
            {answer.runs.map((run) => (
              <RunEntry key={run.id} {...{ run, catalog, act }} />
            ))}
          </Shelf>
          <Shelf title="Studies" empty="None yet. Press “100 seeds” under any run.">
            {answer.studies.map((study) => (
              <StudyEntry key={study.id} {...{ study, catalog, act }} />
            ))}
          </Shelf>
        </>
      )}
    </ToolFrame>
  );
}

function FileButton({ onChoose }: { onChoose(file: File): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <div>
      <button type="button" class="button" onClick={() => input.current?.click()}>
        Open a run’s JSON file
      </button>
      <input
        ref={input}
        hidden
        type="file"
        accept=".json,application/json"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onChoose(file);
          currentTarget.value = "";
        }}
      />
    </div>
  );
}

interface ShelfProps {
  title: string;
  empty: string;
  children: ComponentChildren[];
}

function Shelf({ title, empty, children }: ShelfProps) {
  const [shown, setShown] = useState(AT_A_TIME);
  return (
    <section class="shelf" aria-label={title}>
      <h2>{title}</h2>
      {children.length > 0 ? <ul>{children.slice(0, shown)}</ul> : <p class="quiet">{empty}</p>}
      {children.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + AT_A_TIME)}>
          Show older ones
        </button>
      )}
    </section>
  );
}
