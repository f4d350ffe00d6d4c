import type { VNode } from "preact";
import { Button } from "../ui/Button";
import { t } from "../words";
import { termsName, variantName } from "../words/names";
import { seeking } from "./seek";

/** Lies at the foot of every page while an opponent is being looked for. */
export function Seeking(): VNode {
  const seek = seeking.value;
  return (
    <aside class="seeking" aria-live="polite" aria-label={t.setup.opponents.quick}>
      {seek && (
        <div class="card urgent">
          <div>
            <p class="waiting">{t.setup.seeking}</p>
            <small>
              {variantName(seek.variant)} · {termsName(seek.timeControl, seek.rated)}
            </small>
            <small>{t.setup.othersSeeking(seek.others)}</small>
          </div>
          <Button onClick={seek.cancel}>{t.site.cancel}</Button>
        </div>
      )}
    </aside>
  );
}
