import { api } from "../client/api";
import { playsAtOnce, useAction } from "../client/hooks";
import { hasEnded, momentOf } from "../client/snapshot";
import { Overlay } from "../controls/overlay";
import { Trouble } from "../controls/trouble";
import { at } from "../numbers";
import { linkToRuns } from "../pages/route";
import { idleSettings, useCatalog } from "../specs/catalog";
import { asDraft } from "../specs/draft";
import { settingName } from "../specs/names";
import { read, write } from "../specs/notation";
import { momentInWords } from "./moment";
import type { ToolProps } from "./tool";

/** Asks how a fork is to differ, and opens it beside the original. Both are kept. */
export function ForkDialog({ session, slot, onClose }: ToolProps) {
  const { id, spec, snapshot, live: tunable } = at(session.pictures, slot);
  const catalog = useCatalog();
  const idle = catalog ? idleSettings(catalog, asDraft(spec)) : [];
  const live = tunable.filter((name) => !idle.includes(name));
  const { act, isBusy, trouble } = useAction();
  const { algorithm: settings } = asDraft(spec);

  async function fork(form: FormData) {
    const changes = live
      .map((name) => [name, read(String(form.get(name)), [0])] as const)
      .filter(([name, value]) => value !== undefined && value !== settings[name]);
    const child = await api.fork(id, {
      ...momentOf(snapshot),
      algorithm: Object.fromEntries(changes),
      pace: session.pace,
      paused: !playsAtOnce(),
    });
    await session.keep(slot);
    location.hash = linkToRuns([id, child.id]);
  }

  return (
    <Overlay title={`Fork at ${momentInWords(snapshot)}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          act(() => fork(form));
        }}
      >
        <p>
          {hasEnded(snapshot)
            ? "The run ends here. Drag the timeline back, to give a fork room to differ."
            : "The fork shares this run’s past, and carries on beside it with these settings."}
        </p>
        {live.map((name) => (
          <label key={name} class="setting">
            {settingName(name)}
            <input
              type="text"
              name={name}
              defaultValue={write(settings[name])}
              placeholder="unchanged"
              autocomplete="off"
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
        ))}
        <Trouble text={trouble} />
        <button type="submit" class="button primary" disabled={isBusy}>
          Start the fork
        </button>
      </form>
    </Overlay>
  );
}
