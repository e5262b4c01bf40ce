import { useFetched } from "../../client/hooks";
import type { Snapshot } from "../../client/snapshot";
import type { Spec } from "../../client/types";
import { Figure } from "../../controls/figure";
import { Trouble } from "../../controls/trouble";
import { Ranges } from "../../drawing/ranges";
import { exact } from "../../format";
import { at, numbersIn, peak } from "../../numbers";
import { View, type ViewSpec } from "../../views/registry";
import { QUANTITIES } from "../../workbench/pictures/offer";
import type { Drawn, RunsPanel, Watched } from "../api";
import { LinesPlot } from "../lines-plot";
import { Comparisons } from "./comparisons";
import { Fits, Footprints } from "./multiples";

/** A panel of single runs, which the server works out in one go. */
export function RunsPanelView({ panel, ask }: { panel: RunsPanel; ask(): Promise<Drawn> }) {
  const { answer, trouble } = useFetched(ask);
  return (
    <>
      {answer?.runs ? (
        <Pictures panel={panel} runs={answer.runs} />
      ) : (
        <Figure title={panel.title}>{!trouble && <progress aria-label="Learning" />}</Figure>
      )}
      <div>
        <Trouble text={trouble} />
        <Comparisons published={panel.published ?? []} found={answer?.comparisons} />
      </div>
    </>
  );
}

interface Props {
  panel: RunsPanel;
  runs: Watched[];
}

function Pictures({ panel, runs }: Props) {
  const first = at(runs, 0);
  if (panel.plot === "weights") return <WeightCourses panel={panel} runs={runs} />;
  if (panel.plot === "cost_to_go") return <Surfaces panel={panel} runs={runs} />;
  if (panel.plot === "values" && runs.length === 1 && first.moments.length === 1) {
    const range = new Ranges().linear("values", QUANTITIES.values(snapshotOf(first, 0)));
    return (
      <Still
        {...{ panel, run: first }}
        moment={0}
        title={panel.title}
        view={{ kind: "values", range }}
      />
    );
  }
  return (
    <Figure title={panel.title}>
      {panel.plot === "values" ? (
        <Fits runs={runs} />
      ) : (
        <Footprints runs={runs} probes={panel.probes ?? []} />
      )}
    </Figure>
  );
}

function snapshotOf({ moments, problem, reference, axes }: Watched, moment: number): Snapshot {
  const ended = { status: "finished", reason: null, iterations: 0, curves: {} } as const;
  return { ...at(moments, moment), ...ended, problem, reference, axes };
}

interface StillProps {
  panel: RunsPanel;
  run: Watched;
  moment: number;
  title: string;
  view: ViewSpec;
}

/** One moment of a run, in one of the views of live runs. */
function Still({ panel, run, moment, title, view }: StillProps) {
  const { label } = run;
  const spec = panel.runs[label] as Spec;
  const still = {
    id: label,
    label,
    live: [],
    slot: 0,
    spec,
    written: spec,
    snapshot: snapshotOf(run, moment),
  };
  return (
    <Figure title={title}>
      <View spec={view} runs={[still]} cursor={undefined} />
    </Figure>
  );
}

/** As in the book, each surface has a vertical scale of its own. */
function Surfaces({ panel, runs }: Props) {
  const run = at(runs, 0);
  return (
    <div class="plots three-up">
      {run.moments.map(({ values, steps, episodes }, i) => {
        const title = panel.moments?.[i]?.steps
          ? `Step ${exact(steps)}`
          : `Episode ${exact(episodes)}`;
        const range = new Ranges().linear("cost", [peak(numbersIn(values).map((value) => -value))]);
        const view: ViewSpec = { kind: "surface", label: "cost-to-go", range, negated: true };
        return <Still key={title} {...{ panel, run, title, view }} moment={i} />;
      })}
    </div>
  );
}

function WeightCourses({ runs }: Props) {
  const all = runs.flatMap(({ moments }) => moments.flatMap(({ weights }) => weights));
  const range = new Ranges().linear("weights", all);
  return (
    <div class="plots">
      {runs.map(({ label, moments }) => {
        const x = moments.map(({ steps }) => steps);
        const lines = at(moments, 0).weights.map((_, i) => ({
          label: `w${i + 1}`,
          x,
          y: moments.map(({ weights }) => at(weights, i)),
        }));
        return (
          <Figure key={label} title={label}>
            <LinesPlot
              lines={lines}
              x={{ label: "steps", range: [0, peak(x)] }}
              y={{ label: "weight", range }}
            />
          </Figure>
        );
      })}
    </div>
  );
}
