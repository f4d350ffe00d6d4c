import { signal } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../ui/Button";
import { Loading, Unavailable } from "../ui/Placeholders";
import { t } from "../words";

export interface PageProps {
  /** What follows the page's name in the address. */
  details: string[];
}

type PageType = ComponentType<PageProps>;

/** A page whose code is fetched when it is first opened. */
export function lazy(load: () => Promise<PageType>): PageType {
  const loaded = signal<{ Page: PageType } | "failed" | undefined>(undefined);

  return function LazyPage(props): VNode {
    const state = loaded.value;
    useEffect(() => {
      load().then(
        (Page) => typeof loaded.peek() === "object" || (loaded.value = { Page }),
        () => (loaded.value = "failed"),
      );
    }, []);

    if (typeof state === "object") return <state.Page {...props} />;
    if (!state) return <Loading />;
    // The network is down or the server has a new release, and browsers remember a failed import.
    return (
      <Unavailable title={t.site.cannotShow} text={t.site.notLoaded}>
        <Button onClick={() => location.reload()}>{t.site.reload}</Button>
      </Unavailable>
    );
  };
}
