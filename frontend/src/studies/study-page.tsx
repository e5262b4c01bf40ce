import "../styles/studies.css";
import { useMemo } from "preact/hooks";
import { download } from "../client/api";
import { type Act, useAction, usePolled } from "../client/hooks";
import type { Catalog } from "../client/types";
import { linkToRuns, type Route } from "../pages/route";
import { ToolFrame } from "../pages/tool-frame";
import { useCatalog } from "../specs/catalog";
import { wordingOf } from "../specs/curve-names";
import { type StudyReport, studies, studyReader, whileRunning } from "./api";
import { Members } from "./members";
import { StudyPlots, useCurve } from "./plots";
import { StudyProgress } from "./progress";
import { VaryForm } from "./vary-form";
import { lossesInWords, studyInWords, studyTitle } from "./wording";

/** `#/study/{id}`, filling in as its runs finish. */
export function StudyPage({ route }: { route: Route }) {
  const id = route.page.slice("study/".length);
  const read = useMemo(() => studyReader(id), [id]);
  const { answer: study, trouble, refresh } = usePolled(read, whileRunning);
  const catalog = useCatalog();
  const action = useAction();
  const act: Act = (request) => action.act(request).then(refresh);
  return (
    <ToolFrame
      fills
      title={study ? studyTitle(study) : "Study"}
      up={{ name: "History", page: "history" }}
      aside={study && <Standing study={study} act={act} />}
      warnings={[action.trouble || trouble, study?.reason, study && lossesInWords(study.results)]}
    >
      {study && catalog && <Findings {...{ study, catalog, act }} />}
    </ToolFrame>
  );
}

function Standing({ study, act }: { study: StudyReport; act: Act }) {
  const isRunning = study.status === "running";
  const command = isRunning ? studies.stop : studies.resume;
  return (
    <div class="buttons">
      <StudyProgress study={study} />
      {study.status !== "finished" && study.controls && (
        <button type="button" class="button" onClick={() => act(() => command(study.id))}>
          {isRunning ? "Cancel" : "Resume"}
        </button>
      )}
    </div>
  );
}

function Findings({ study, catalog, act }: { study: StudyReport; catalog: Catalog; act: Act }) {
  const { curves, curve, choose } = useCurve(study);
  const open = (result: number, seed: number) =>
    act(async () => {
      location.hash = linkToRuns([(await studies.member(study.id, result, seed)).id]);
    });
  const save = (table: string) => act(() => download(`studies/${study.id}/export?table=${table}`));

  return (
    <div class="findings">
      <div class="charts">
        <div class="buttons">
          <fieldset class="choice chips" aria-label="Curve">
            {curves.map((name) => (
              <label key={name}>
                <input
                  type="radio"
                  name="curve"
                  checked={name === curve}
                  onChange={() => choose(name)}
                />
                {wordingOf(name).name}
              </label>
            ))}
          </fieldset>
          <span class="quiet" data-on-slides>
            {studyInWords(catalog, study)}
          </span>
        </div>
        <StudyPlots study={study} curve={curve} />
      </div>
      <div class="side">
        <VaryForm study={study} catalog={catalog} />
        <Members study={study} curve={curve} onOpen={open} />
        <section class="buttons" aria-label="Downloads">
          <button type="button" class="button" onClick={() => save("curves")}>
            Curves as CSV
          </button>
          <button type="button" class="button" onClick={() => save("averages")}>
            Averages as CSV
          </button>
        </section>
      </div>
    </div>
  );
}
