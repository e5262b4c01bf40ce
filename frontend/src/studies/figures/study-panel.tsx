import { useLayoutEffect, useState } from "preact/hooks";
import { usePolled } from "../../client/hooks";
import { isRefusal, NOT_FOUND } from "../../client/refusal";
import { Figure } from "../../controls/figure";
import { Trouble } from "../../controls/trouble";
import type { Axis } from "../../drawing/plot";
import { peak } from "../../numbers";
import { type Comparison, type StudyPanel, type StudyReport, studies, whileRunning } from "../api";
import { averages, meanCurves, valuesOf } from "../lines";
import { LinesPlot } from "../lines-plot";
import { StudyProgress } from "../progress";
import { lossesInWords } from "../wording";
import { Comparisons } from "./comparisons";

/** A study that lasts as long as its panel. It starts afresh if a restart of the server loses it. */
class PassingStudy {
  private launched: Promise<StudyReport> | undefined;

  constructor(private readonly panel: StudyPanel) {}

  async read(): Promise<StudyReport> {
    this.launched ??= studies.launch({ ...this.panel.study, ephemeral: true });
    const { id } = await this.launched.catch((error) => {
      this.launched = undefined;
      throw error;
    });
    return studies.read(id, this.panel.plot === "curves").catch((error) => {
      if (!isRefusal(error, NOT_FOUND) || !this.launched) throw error;
      this.launched = undefined;
      return this.read();
    });
  }

  /** If this fails, the server drops an unread study by itself. */
  close(): void {
    this.launched?.then(({ id }) => studies.remove(id)).catch(() => {});
    this.launched = undefined;
  }
}

function plotOf(panel: StudyPanel, study: StudyReport) {
  const { curve, against, x_times = 1 } = panel;
  const lines = against ? averages(study, curve, against, x_times) : meanCurves(study, curve);
  const reach = against
    ? x_times * peak(valuesOf(study, against))
    : peak([1, ...lines.map(({ x }) => x.at(-1) ?? 0)]);
  const x: Axis = { label: panel.x_label, range: [0, reach] };
  const y: Axis = { label: panel.y_label, range: panel.y_range, log: panel.log_y ?? false };
  return { lines, x, y, band: study.band };
}

interface Props {
  panel: StudyPanel;
  compare(study: string): Promise<Comparison[]>;
}

/** A panel of means over many seeds, which fills in as they finish. */
export function StudyPanelView({ panel, compare }: Props) {
  const [passing] = useState(() => new PassingStudy(panel));
  useLayoutEffect(() => () => passing.close(), [passing]);
  async function read() {
    const study = await passing.read();
    return { study, found: study.status === "finished" ? await compare(study.id) : undefined };
  }
  const { answer, trouble } = usePolled(read, ({ study }) => whileRunning(study));
  const study = answer?.study;
  return (
    <>
      <Figure title={panel.title}>{study && <LinesPlot {...plotOf(panel, study)} />}</Figure>
      <div>
        <Comparisons published={panel.published ?? []} found={answer?.found} />
        <Trouble text={trouble ?? study?.reason ?? ""} />
        <p class="quiet">
          {study ? <StudyProgress study={study} /> : "Starting…"}
          {study && lossesInWords(study.results) && ` · ${lossesInWords(study.results)}`}
        </p>
      </div>
    </>
  );
}
