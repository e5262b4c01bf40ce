import "../styles/hall.css";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { Overlay } from "../controls/overlay";
import { counted } from "../format";
import { linkTo } from "../pages/route";
import type { Attendance } from "./lectern";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const QUIET_ZONE = 3;

/** The page's own address, unless that leads only to the presenter's machine. */
function linksFor(addresses: string[]): string[] {
  const isLocal = LOOPBACK.includes(location.hostname) && addresses.length > 0;
  return (isLocal ? addresses : [location.hostname]).map((hostname) => {
    const link = new URL(location.pathname + linkTo("follow"), location.origin);
    return Object.assign(link, { hostname }).href;
  });
}

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: "M", border: QUIET_ZONE });
  const squares = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={`QR code of ${text}`}>
      <path d={squares.join("")} />
    </svg>
  );
}

/** How the class gets in, large enough to scan from the back row. */
export function Invitation({ attendance, onClose }: { attendance: Attendance; onClose(): void }) {
  const links = linksFor(attendance.addresses);
  const [link = "", choose] = useState(links[0]);
  return (
    <Overlay title="Follow on your phone" large onClose={onClose}>
      <div class="invitation">
        <QrCode text={link} />
        <div>
          <p class="address">{link}</p>
          <p role="status">{counted(attendance.followers, "follower")}</p>
          {links.length > 1 && (
            <select
              aria-label="The network"
              onChange={(event) => choose(event.currentTarget.value)}
            >
              {links.map((link) => (
                <option key={link}>{link}</option>
              ))}
            </select>
          )}
          {LOOPBACK.includes(new URL(link).hostname) && (
            <p class="notice warning">
              Phones cannot reach this address. Open the presenter’s link at the server’s public
              one, and this code will lead there.
            </p>
          )}
        </div>
      </div>
    </Overlay>
  );
}
