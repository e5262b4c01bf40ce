import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../../client/api";
import { explain } from "../../client/refusal";
import type { DatasetInfo } from "../../client/types";

/** Uploads a file that is handed to `send`, or dropped anywhere on the page. The latest one wins. */
export function useUpload(onRead: (dataset: DatasetInfo) => void) {
  const [state, setState] = useState<{ reading?: string; trouble?: string }>({});
  const [isHovered, setHovered] = useState(false);
  const latest = useRef<File | undefined>(undefined);

  async function send(file: File | undefined) {
    if (!file) return;
    latest.current = file;
    setState({ reading: file.name });
    try {
      const dataset = await api.upload(file);
      if (latest.current !== file) return;
      setState({});
      onRead(dataset);
    } catch (error) {
      if (latest.current === file) setState({ trouble: `${file.name}: ${explain(error)}` });
    }
  }

  useLayoutEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovered(event.type === "dragover");
      if (event.type === "drop") send(event.dataTransfer.files[0]);
    }
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => {
      for (const type of types) removeEventListener(type, onDrag);
    };
  });

  return { ...state, isHovered, send };
}
