import type { ComponentChildren, VNode } from "preact";
import { Button } from "../ui/Button";
import { t } from "../words";
import type { Listing } from "./useListing";

interface Props<T> {
  title: string;
  /** What to say if the list is empty. Without it, an empty list is left out. */
  empty?: string | undefined;
  listing: Listing<T>;
  children: (items: T[]) => ComponentChildren;
}

/** A list under its heading, with what it needs while it is loading, empty or longer than shown. */
export function Listed<T>({ title, empty, listing, children }: Props<T>): VNode | null {
  const { items, problem, showMore } = listing;
  if (!items?.length && !empty) return null;
  return (
    <section class="listed" aria-label={title}>
      <h2>{title}</h2>
      {items?.length ? (
        children(items)
      ) : (
        <p class="empty">{problem ?? (items ? empty : t.site.loading)}</p>
      )}
      {showMore && <Button onClick={showMore}>{t.site.showMore}</Button>}
    </section>
  );
}
