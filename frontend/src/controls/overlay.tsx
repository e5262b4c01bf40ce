import "../styles/inputs.css";
import "../styles/overlay.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** Fills most of the window. */
  large?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A dialog over the page, open for as long as it is rendered. */
export function Overlay({ title, large, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  return (
    <dialog
      ref={ref}
      class={large ? "overlay large" : "overlay"}
      aria-label={title}
      onClose={onClose}
    >
      <h2>{title}</h2>
      {children}
      <button type="button" class="button close" onClick={() => ref.current?.close()}>
        Close
      </button>
    </dialog>
  );
}
