import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { SavePicture } from "../controls/save-picture";
import type { Point } from "../numbers";
import { AppearanceContext } from "./appearance";
import { Sheet, type Size } from "./sheet";
import { useSize } from "./use-size";

/** How a picture answers to the pointer and, for those without one, to the arrow keys. */
export interface Handle {
  drag(to: Point, by: Point, size: Size): void;
  /** One press, as a unit step with y upwards. */
  nudge(way: Point): void;
}

interface Props {
  /** What the picture shows, in words. */
  summary: string;
  draw(sheet: Sheet): void;
  handle?: Handle | undefined;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** A sharp canvas that fills its parent, and is drawn afresh on every render. */
export function Canvas({ summary, draw, handle }: Props) {
  const { palette, pixelRatio } = useContext(AppearanceContext);
  const ref = useRef<HTMLCanvasElement>(null);
  const grip = useRef<Point | undefined>(undefined);
  const size = useSize(ref);

  useLayoutEffect(() => {
    const context = ref.current?.getContext("2d");
    if (!context || !size) return;
    context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    context.clearRect(0, 0, size.width + 1, size.height + 1);
    draw(new Sheet(context, size, palette));
  });

  function drag({ offsetX: x, offsetY: y }: PointerEvent) {
    if (!grip.current || !size) return;
    handle?.drag([x, y], [x - grip.current[0], y - grip.current[1]], size);
    grip.current = [x, y];
  }

  const listeners = handle && {
    tabIndex: 0,
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      ref.current?.setPointerCapture(event.pointerId);
      grip.current = [event.offsetX, event.offsetY];
      drag(event);
    },
    onPointerMove: drag,
    onLostPointerCapture() {
      grip.current = undefined;
    },
    onKeyDown(event: KeyboardEvent) {
      const way = ARROWS[event.key];
      if (!way || event.altKey || event.metaKey) return;
      event.preventDefault();
      handle.nudge(way);
    },
  };

  return (
    <>
      <canvas
        ref={ref}
        class={handle ? "picture draggable" : "picture"}
        role="img"
        aria-label={handle ? `${summary} Drag, or use the arrow keys.` : summary}
        width={Math.round((size?.width ?? 0) * pixelRatio)}
        height={Math.round((size?.height ?? 0) * pixelRatio)}
        {...listeners}
      />
      <SavePicture draw={draw} />
    </>
  );
}
