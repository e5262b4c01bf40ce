import { useState } from "preact/hooks";
import { Overlay } from "../controls/overlay";

/** Copies code and shows it. Over plain HTTP there is no clipboard, and it is copied by hand. */
export function CopyButton({ label, write }: { label: string; write(): string }) {
  const [shown, setShown] = useState<{ code: string; isCopied: boolean }>();

  async function copy() {
    const code = write();
    const isCopied = await navigator.clipboard?.writeText(code).then(
      () => true,
      () => false,
    );
    setShown({ code, isCopied });
  }

  return (
    <>
      <button type="button" class="button" onClick={copy}>
        {label}
      </button>
      {shown && (
        <Overlay
          title={shown.isCopied ? "Copied to the clipboard" : "Select this and copy it"}
          onClose={() => setShown(undefined)}
        >
          <pre class="snippet">{shown.code}</pre>
        </Overlay>
      )}
    </>
  );
}
