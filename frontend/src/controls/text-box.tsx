import { useLayoutEffect, useRef, useState } from "preact/hooks";

const TYPING_PAUSE_MS = 700;
const MOST_ROWS = 9;

/** What ties an input to its label and to its error. */
export interface Wiring {
  id?: string;
  "aria-label"?: string;
  "aria-invalid"?: boolean;
  "aria-describedby"?: string;
}

interface Props extends Wiring {
  text: string;
  placeholder: string;
  multiline?: boolean;
  /** The id of a list of suggestions. */
  list?: string;
  onCommit(text: string): void;
}

/** Commits on Enter, on leaving, or when typing pauses. While it is typed in, nothing rewrites it. */
export function TextBox({ text, multiline, list, onCommit, ...attributes }: Props) {
  const [typed, setTyped] = useState<string>();
  const pending = useRef<{ timer: number; text: string } | undefined>(undefined);
  const commit = useRef(onCommit);
  commit.current = onCommit;
  useLayoutEffect(() => () => clearTimeout(pending.current?.timer), []);

  function flush() {
    if (!pending.current) return;
    clearTimeout(pending.current.timer);
    commit.current(pending.current.text);
    pending.current = undefined;
  }

  const value = typed ?? text;
  const shared = {
    ...attributes,
    value,
    spellcheck: false,
    autocomplete: "off",
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      clearTimeout(pending.current?.timer);
      pending.current = { timer: setTimeout(flush, TYPING_PAUSE_MS), text: currentTarget.value };
      setTyped(currentTarget.value);
    },
    onChange: flush,
    onBlur() {
      flush();
      setTyped(undefined);
    },
  } as const;
  if (!multiline) return <input type="text" list={list} {...shared} />;
  return <textarea wrap="off" rows={Math.min(value.split("\n").length, MOST_ROWS)} {...shared} />;
}
