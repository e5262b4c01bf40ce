import { useState } from "preact/hooks";
import { api } from "../client/api";
import { withTuning } from "../client/edits";
import type { Act } from "../client/hooks";
import type { Catalog, RunInfo } from "../client/types";
import { TextBox } from "../controls/text-box";
import { Trouble } from "../controls/trouble";
import { counted, exact } from "../format";
import { linkTo, linkToRuns } from "../pages/route";
import { runInWords, runTitle } from "../specs/names";
import { type StudyInfo, studies } from "../studies/api";
import { studyInWords, studyTitle } from "../studies/wording";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface Props {
  catalog: Catalog;
  act: Act;
}

export function RunEntry({ run, catalog, act }: Props & { run: RunInfo }) {
  const { id, spec, name, edits, steps, iterations } = run;
  const edited = edits.reduce((spec, edit) => withTuning(spec, edit.algorithm), spec);
  const facts = [
    runInWords(catalog, edited),
    edits.length > 0 && counted(edits.length, "edit"),
    run.parent && "a fork",
  ];
  return (
    <li aria-label={name ?? runTitle(spec)}>
      <div>
        <TextBox
          aria-label="Name"
          text={name ?? ""}
          placeholder={runTitle(spec)}
          onCommit={(text) => act(() => api.rename(id, text.trim() || null))}
        />
        <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
        <Trouble text={run.unsaved ? `Not saved: ${run.unsaved}` : ""} />
      </div>
      <Standing
        {...run}
        amount={iterations > 0 ? counted(iterations, "iteration") : counted(steps, "step")}
      />
      <Actions link={linkToRuns([id])} onDelete={() => act(() => api.remove(id))} />
    </li>
  );
}

export function StudyEntry({ study, catalog, act }: Props & { study: StudyInfo }) {
  const { id, done, total, reason } = study;
  return (
    <li aria-label={studyTitle(study)}>
      <div>
        <TextBox
          aria-label="Name"
          text={study.name ?? ""}
          placeholder={studyTitle({ ...study, name: null })}
          onCommit={(text) => act(() => studies.rename(id, text.trim() || null))}
        />
        <p class="quiet">{studyInWords(catalog, study)}</p>
        <Trouble text={reason ?? ""} />
      </div>
      <Standing {...study} amount={`${exact(done)} of ${counted(total, "run")}`} />
      <Actions link={linkTo(`study/${id}`)} onDelete={() => act(() => studies.remove(id))} />
    </li>
  );
}

function Standing({
  amount,
  status,
  created,
}: {
  amount: string;
  status: string;
  created: number;
}) {
  return (
    <div>
      {amount} · <b>{status}</b>
      <p class="quiet">{dates.format(1000 * created)}</p>
    </div>
  );
}

/** Deleting takes two presses, as it cannot be undone. */
function Actions({ link, onDelete }: { link: string; onDelete(): void }) {
  const [isSure, setSure] = useState(false);
  return (
    <div class="buttons">
      <a class="button" href={link}>
        Open
      </a>
      <button
        type="button"
        class={isSure ? "button primary" : "button"}
        onClick={() => (isSure ? onDelete() : setSure(true))}
        onBlur={() => setSure(false)}
      >
        {isSure ? "Delete for good" : "Delete"}
      </button>
    </div>
  );
}
