import { download, queryOf } from "../client/api";
import { useAction } from "../client/hooks";
import { whenOf } from "../client/playback";
import { Overlay } from "../controls/overlay";
import { Trouble } from "../controls/trouble";
import { at } from "../numbers";
import { momentInWords } from "./moment";
import type { ToolProps } from "./tool";

const FILES = [
  { name: "Curves", query: { format: "csv" }, about: "CSV, for a spreadsheet" },
  { name: "Values", query: { format: "csv", table: "values" }, about: "CSV, a row for each state" },
  { name: "Weights", query: { format: "npz" }, about: "npz, for numpy.load" },
  { name: "Whole run", query: { format: "json" }, about: "JSON, to hand in or open on any server" },
];

/** The run's files, as of the moment on show. */
export function DownloadDialog({ session, slot, onClose }: ToolProps) {
  const picture = at(session.pictures, slot);
  const { id, snapshot } = picture;
  const { act, trouble } = useAction();
  const moment = whenOf(picture);
  return (
    <Overlay title={`Download ${momentInWords(snapshot)}`} onClose={onClose}>
      {FILES.map(({ name, query, about }) => (
        <p key={name} class="setting">
          <button
            type="button"
            class="button"
            onClick={() =>
              act(() => download(`runs/${id}/export?${queryOf({ ...query, ...moment })}`))
            }
          >
            {name}
          </button>
          {about}
        </p>
      ))}
      <Trouble text={trouble} />
      <p>For a slide, point at any picture and press PNG.</p>
    </Overlay>
  );
}
