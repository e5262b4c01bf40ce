/** Who this page is to the server. */

interface Identity {
  /** On a server that is not shared, there is only its owner. */
  role: "owner" | "presenter" | "visitor";
  /** A visitor's. It serves where cookies do not, as in a frame on another site. */
  key: string | null;
  /** Whether the link that opened the page had a token that the server does not know. */
  wasTurnedAway: boolean;
}

export const me: Identity = { role: "owner", key: null, wasTurnedAway: false };

export const isVisitor = () => me.role === "visitor";

const TOKEN_IN_ADDRESS = /^#token=(.*)/;

/** Takes the presenter's token out of the address, so that it is neither projected nor copied. */
export function takeToken(): string | undefined {
  const [, token] = location.hash.match(TOKEN_IN_ADDRESS) ?? [];
  if (token !== undefined) history.replaceState(null, "", "#/");
  addEventListener("hashchange", (event) => {
    if (!TOKEN_IN_ADDRESS.test(location.hash)) return;
    event.stopImmediatePropagation(); // or the gallery would say that no scene has that name
    location.reload();
  });
  return (
    new URLSearchParams(`token=${token ?? ""}`).get("token")?.replace(/[^!-~]/g, "") || undefined
  );
}
