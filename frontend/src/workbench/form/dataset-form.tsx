import { useLayoutEffect, useRef } from "preact/hooks";
import type { DatasetInfo } from "../../client/types";
import { Trouble } from "../../controls/trouble";
import { counted, exact, rounded } from "../../format";
import { DataTable } from "../data-table";
import { useUpload } from "./use-upload";

interface Props {
  isInUse: boolean;
  /** What was read from the file in use, once that is known. */
  dataset: DatasetInfo | undefined;
  /** Why a run cannot learn from it. */
  fault: string | undefined;
  onUse(dataset: DatasetInfo): void;
  onLeave(): void;
}

/** The user's own file of transitions: choosing it, and seeing what was read. */
export function DatasetForm({ isInUse, dataset, fault, onUse, onLeave }: Props) {
  const upload = useUpload(onUse);
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (upload.trouble) section.current?.scrollIntoView({ block: "center" });
  }, [upload.trouble]);

  return (
    <section ref={section} aria-label="Dataset">
      <div class="row">
        <label class="file link">
          {isInUse ? "Use another file" : "Or learn from a CSV of transitions"}
          <input
            type="file"
            accept=".csv,.tsv,.txt,text/csv"
            onChange={({ currentTarget }) => {
              upload.send(currentTarget.files?.[0]);
              currentTarget.value = ""; // so that the file can be mended and chosen again
            }}
          />
        </label>
        {isInUse && (
          <button type="button" class="link" onClick={onLeave}>
            Stop using it
          </button>
        )}
      </div>
      {upload.reading && <p class="about">Reading {upload.reading}…</p>}
      <Trouble text={upload.trouble ?? fault} />
      {dataset && <Preview dataset={dataset} />}
      {upload.isHovered && <div class="drop-zone">Drop a CSV of transitions to learn from it</div>}
    </section>
  );
}

function Preview({ dataset }: { dataset: DatasetInfo }) {
  const { transitions, episodes, terminated, states, state_columns, actions, preview } = dataset;
  const space = states === null ? `States: ${state_columns.join(", ")}` : counted(states, "state");
  const cell = (value: unknown) =>
    typeof value === "number" ? (Number.isInteger(value) ? exact : rounded)(value) : String(value);
  return (
    <>
      <p>
        <b>{counted(transitions, "transition")}</b> in {counted(episodes, "episode")}, of which{" "}
        {exact(terminated)} terminated. {space}. Actions: {actions.join(", ")}.
      </p>
      <DataTable
        label="The first transitions"
        columns={preview.columns}
        rows={preview.rows.map((row) => row.map(cell))}
      />
      <p class="about">Policies are scored in the environment above, if one is named.</p>
    </>
  );
}
