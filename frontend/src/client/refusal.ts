/** One thing wrong with a request. */
export interface Fault {
  /** The setting to blame, as in `["algorithm", "alpha"]`. Empty if there is none. */
  path: string[];
  message: string;
}

type Detail = string | { loc: (string | number)[]; msg: string }[];

/** The server answered, and said no. Any other failure means that it could not be reached. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly faults: Fault[],
  ) {
    super(faults.map(describe).join("; "));
  }

  static async of(response: Response): Promise<Refusal> {
    const { status } = response;
    const { detail = `error ${status}` }: { detail?: Detail } = await response
      .json()
      .catch(() => ({}));
    if (!Array.isArray(detail)) return new Refusal(status, [{ path: [], message: detail }]);
    const faults = detail.map(({ loc, msg }): Fault => {
      const path = loc.slice(1).map(String);
      const prefix = `${path.join(".")}: `;
      return { path, message: msg.startsWith(prefix) ? msg.slice(prefix.length) : msg };
    });
    return new Refusal(status, mostTelling(faults));
  }
}

export const [UNKNOWN_KEY, FORBIDDEN, NOT_FOUND] = [401, 403, 404];
export const [ALREADY_ENDED, INVALID, TOO_MANY] = [409, 422, 429];

export function isRefusal(error: unknown, status: number): error is Refusal {
  return error instanceof Refusal && error.status === status;
}

export function wasCalledOff(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

/** Why a request failed, in words. */
export function explain(error: unknown): string {
  return error instanceof Refusal ? error.message : "The server is not answering.";
}

function describe({ path, message }: Fault): string {
  return path.length > 0 ? `${path.join(".")}: ${message}` : message;
}

export function isWithin({ path }: Fault, outer: string[]): boolean {
  return outer.every((key, i) => key === path[i]);
}

/** A setting that may be a number or a list fails as both. The deepest fault says the most. */
function mostTelling(faults: Fault[]): Fault[] {
  return faults.filter(
    ({ path }, i) =>
      !faults.some(
        (other, j) => isWithin(other, path) && (other.path.length > path.length || j < i),
      ),
  );
}
