/** The server's text, in which backticks mark names. */
export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((piece, i) => (i % 2 ? <i key={piece}>{piece}</i> : piece))}</>;
}

/** What is wrong, if anything is. */
export function Trouble({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p class="fault" role="alert">
      <Prose text={text} />
    </p>
  );
}
