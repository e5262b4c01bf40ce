import { useRef, useState } from "preact/hooks";

/** Copies code and shows it. Over plain HTTP there is no clipboard, and it is copied by hand. */
export function CopyButton({ label, write }: { label: string; write(): string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [shown, setShown] = useState({ code: "", isCopied: false });

  async function copy() {
    const code = write();
    const isCopied = await navigator.clipboard?.writeText(code).then(
      () => true,
      () => false,
    );
    setShown({ code, isCopied });
    dialog.current?.showModal();
  }

  return (
    <>
      <button type="button" class="button" onClick={copy}>
        {label}
      </button>
      <dialog ref={dialog} class="snippet" aria-label={label}>
        <form method="dialog">
          <h2>{shown.isCopied ? "Copied to the clipboard" : "Select this and copy it"}</h2>
          <button type="submit" class="button">
            Close
          </button>
        </form>
        <pre>{shown.code}</pre>
      </dialog>
    </>
  );
}
