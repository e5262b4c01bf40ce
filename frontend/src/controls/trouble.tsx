import { Prose } from "./prose";

/** What is wrong, if anything is. */
export function Trouble({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p class="fault" role="alert">
      <Prose text={text} />
    </p>
  );
}
