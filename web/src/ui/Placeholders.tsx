import type { ComponentChildren, VNode } from "preact";
import { HOME } from "../route";
import { t } from "../words";
import { useTitle } from "./useTitle";

/** Stands in for a page while it loads. */
export function Loading(): VNode {
  return <p class="loading">{t.site.loading}</p>;
}

interface Props {
  title: string;
  text: string;
  children?: ComponentChildren;
}

/** Stands in for a page that cannot be shown. */
export function Unavailable({ title, text, children }: Props): VNode {
  useTitle(title);
  return (
    <section class="card stack unavailable">
      <h1>{title}</h1>
      <p>{text}</p>
      {children}
      <a href={HOME}>{t.site.startAGame}</a>
    </section>
  );
}
