/** A follower's own votes, which outlast a reload and a visit to their copy of the scene. */

const votes = new Map<string, number>();

const keyOf = (showing: string) => `valuescope-vote-${showing}`;

/** The choice, counted from 1, that the server last accepted for this opening of a scene. */
export function voteIn(showing: string): number | undefined {
  try {
    return votes.get(showing) ?? (Number(sessionStorage.getItem(keyOf(showing))) || undefined);
  } catch {
    return undefined;
  }
}

export function rememberVote(showing: string, choice: number): void {
  votes.set(showing, choice);
  try {
    sessionStorage.setItem(keyOf(showing), String(choice));
  } catch {
    // A frame on another site may be denied storage. The vote then lasts as long as the page.
  }
}

/** A server that restarts once the voting is over counts no votes, so the last tally stands. */
export function lastingTally(tally: number[], last: number[] | undefined): number[] {
  return last && !tally.some(Boolean) ? last : tally;
}
