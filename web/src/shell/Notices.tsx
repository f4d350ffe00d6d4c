import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { route } from "../route";
import { online } from "../server/clients";
import { refusedGuest } from "../server/guest";
import { Button, LinkButton } from "../ui/Button";
import { notice } from "../ui/notice";
import { t } from "../words";

export function Notices(): VNode {
  const [address, latest, refused] = [route.value, notice.value, refusedGuest.value?.token];
  const [dismissed, setDismissed] = useState<string>();
  useEffect(() => {
    if (notice.value?.about === location.hash) notice.value = undefined;
  }, [address, latest]);

  const close = (onClick: () => void): VNode => (
    <Button icon="cross" label={t.site.close} onClick={onClick} />
  );
  return (
    <div class="notices" role="alert">
      {!online.value && (
        <div class="trouble">
          <p class="waiting">{t.site.offline}</p>
        </div>
      )}
      {refused && refused !== dismissed && (
        <div class="trouble">
          <p>{t.site.guestRefused}</p>
          {close(() => setDismissed(refused))}
        </div>
      )}
      {latest && (
        <div class={latest.isProblem ? "trouble" : undefined}>
          <p>{latest.text}</p>
          {latest.about && (
            <LinkButton primary to={latest.about}>
              {t.site.open}
            </LinkButton>
          )}
          {close(() => (notice.value = undefined))}
        </div>
      )}
    </div>
  );
}
