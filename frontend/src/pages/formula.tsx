import katex from "katex";
import { useLayoutEffect, useRef } from "preact/hooks";

export function Formula({ tex }: { tex: string }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (ref.current) katex.render(tex, ref.current, { throwOnError: false });
  }, [tex]);
  return <div ref={ref} />;
}
