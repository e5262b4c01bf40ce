/** The server's text, in which backticks mark names. */
export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((piece, i) => (i % 2 ? <i key={piece}>{piece}</i> : piece))}</>;
}
