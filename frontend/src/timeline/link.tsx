import { useLayoutEffect, useState } from "preact/hooks";
import { useAction } from "../client/hooks";
import { areComparable, momentOf, positionOf } from "../client/snapshot";
import { Overlay } from "../controls/overlay";
import { Trouble } from "../controls/trouble";
import { at, peak } from "../numbers";
import { linkTo, linkToRuns } from "../pages/route";
import { MOST_RUNS } from "../specs/draft";
import { momentInWords } from "./moment";
import type { ToolProps } from "./tool";

/** The link is to all the runs if they can share a page, and otherwise to the chosen one. */
function linkOf({ session: { pictures }, slot }: ToolProps) {
  const { snapshot } = at(pictures, slot);
  const fit =
    pictures.length <= MOST_RUNS &&
    pictures.every((other) => areComparable(other.snapshot, snapshot));
  const slots = fit ? [...pictures.keys()] : [slot];
  const linked = slots.map((i) => at(pictures, i));
  const position = peak(linked.map((picture) => positionOf(picture.snapshot)));
  const hash = linkToRuns(
    linked.map(({ id }) => id),
    momentOf(snapshot, position),
  );
  return {
    slots,
    moment: momentInWords(snapshot, position),
    url: new URL(hash, location.href).href,
  };
}

/** Keeps the runs, and copies a link to this moment. Over plain HTTP it is copied by hand. */
export function LinkDialog(props: ToolProps) {
  const [{ slots, moment, url }] = useState(() => linkOf(props));
  const [outcome, setOutcome] = useState<"Copied to the clipboard." | "Copy it from here.">();
  const { act, trouble } = useAction();

  useLayoutEffect(() => {
    act(async () => {
      const copying = navigator.clipboard?.writeText(url).then(
        () => true,
        () => false,
      );
      await Promise.all(slots.map((slot) => props.session.keep(slot)));
      setOutcome((await copying) ? "Copied to the clipboard." : "Copy it from here.");
    });
  }, []);

  return (
    <Overlay title={`A link to ${moment}`} onClose={props.onClose}>
      <input
        type="text"
        readOnly
        aria-label="The link"
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Trouble text={trouble} />
      <p role="status">
        {outcome && (
          <>
            {outcome} {slots.length > 1 ? "The runs are" : "The run is"} kept in the{" "}
            <a href={linkTo("history")}>history</a>.
          </>
        )}
      </p>
    </Overlay>
  );
}
