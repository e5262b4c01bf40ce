import type { Scene } from "../scenes/scene";
import { Formula } from "./formula";

/** A scene's words and formulas. */
export function Lead({ scene: { text, formulas } }: { scene: Scene }) {
  return (
    <div class="lead">
      <p>{text}</p>
      <div class="formulas">
        {formulas.map((tex) => (
          <Formula key={tex} tex={tex} />
        ))}
      </div>
    </div>
  );
}
