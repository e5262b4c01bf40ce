import { scaleLog } from "d3-scale";
import type { Pace } from "../client/types";
import { compact } from "../format";
import type { Speed } from "../scenes/scene";
import { Slider } from "./slider";

const FULL_SPEED = 50;

interface Props {
  speed: Speed;
  pace: Pace;
  onChange(pace: Pace): void;
}

export function SpeedSlider({ speed: { range, unit }, pace, onChange }: Props) {
  const positionOf = scaleLog(range, [0, FULL_SPEED - 1]).clamp(true);
  const paceOf = (position: number) => Number(positionOf.invert(position).toPrecision(3));
  return (
    <Slider
      label="Speed"
      reading={pace === null ? "full" : `${compact(Number(pace.toPrecision(2)))} ${unit}/s`}
      position={pace === null ? FULL_SPEED : Math.round(positionOf(pace))}
      last={FULL_SPEED}
      onMove={(position) => onChange(position === FULL_SPEED ? null : paceOf(position))}
    />
  );
}
