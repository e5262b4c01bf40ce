interface Props {
  label: string;
  /** The value, in words. */
  reading: string;
  position: number;
  /** Positions run from 0 to this. */
  last: number;
  onMove(position: number): void;
}

export function Slider({ label, reading, position, last, onMove }: Props) {
  return (
    <label class="slider">
      <span class="caption">
        {label} <b>{reading}</b>
      </span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={reading}
        min={0}
        max={last}
        value={position}
        style={{ "--filled": `${(100 * position) / last}%` }}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
