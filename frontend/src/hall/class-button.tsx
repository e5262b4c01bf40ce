import { useState } from "preact/hooks";
import { me } from "../client/identity";
import { keepFocus } from "../controls/keep-focus";
import { lazy } from "../controls/lazy";
import { useKeys } from "../pages/keys";
import { linkTo } from "../pages/route";
import { useLectern } from "./lectern";

const Invitation = lazy(async () => (await import("./invitation")).Invitation);

/** In the corner of a shared server's pages: the way in for the presenter's class, or back to it. */
export function ClassButton() {
  const attendance = useLectern()?.attendance;
  const [isOpen, setOpen] = useState(false);
  useKeys(attendance ? { c: () => setOpen(true) } : {});
  if (me.role === "visitor") {
    return (
      <a class="class-button" href={linkTo("follow")}>
        Follow
      </a>
    );
  }
  return (
    attendance && (
      <>
        <button
          type="button"
          class="class-button"
          title="Show the QR code"
          onClick={() => setOpen(true)}
          onMouseDown={keepFocus}
        >
          Class <b>{attendance.followers}</b>
        </button>
        {isOpen && <Invitation attendance={attendance} onClose={() => setOpen(false)} />}
      </>
    )
  );
}
