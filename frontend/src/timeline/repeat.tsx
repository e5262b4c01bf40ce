import { useLayoutEffect } from "preact/hooks";
import { useAction } from "../client/hooks";
import { Overlay } from "../controls/overlay";
import { Trouble } from "../controls/trouble";
import { at } from "../numbers";
import { openStudy } from "../studies/api";
import type { ToolProps } from "./tool";

const SEEDS = 100;

/** Opens a study of the run, edits and all, or says why there can be none. */
export function RepeatDialog({ session, slot, onClose }: ToolProps) {
  const { act, trouble } = useAction();
  useLayoutEffect(() => {
    const { spec, launched = spec, snapshot } = at(session.pictures, slot);
    act(() => openStudy({ run: launched, seeds: SEEDS, edits: snapshot.edits ?? [] }));
  }, []);
  return (
    <Overlay title={`Repeat over ${SEEDS} seeds`} onClose={onClose}>
      {trouble ? <Trouble text={trouble} /> : <p>Starting the study…</p>}
    </Overlay>
  );
}
