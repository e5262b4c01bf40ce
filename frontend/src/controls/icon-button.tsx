import { keepFocus } from "./keep-focus";

const ICONS = {
  play: "M8 5l12 7-12 7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  step: "M5 6l10 6-10 6zM16 6h3v12h-3z",
  reset: "M12 5V2L7 6.2l5 4.2V7.4a5.3 5.3 0 1 1-5.3 5.3H4.3A7.7 7.7 0 1 0 12 5z",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 2a7 7 0 0 1 0 14z",
};

interface Props {
  icon: keyof typeof ICONS;
  label: string;
  primary?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, primary, disabled, onClick }: Props) {
  return (
    <button
      type="button"
      class={primary ? "icon-button primary" : "icon-button"}
      title={label}
      aria-label={label}
      disabled={disabled}
      onClick={onClick}
      onMouseDown={keepFocus}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} fill-rule="evenodd" />
      </svg>
    </button>
  );
}
