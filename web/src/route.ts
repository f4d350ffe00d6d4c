// The page is named after the "#" of the address, as in #/game/ID.

import { signal } from "@preact/signals";

export type Page =
  | "game"
  | "review"
  | "file"
  | "rules"
  | "learn"
  | "player"
  | "leaders"
  | "tournaments"
  | "tournament"
  | "organize";

export const HOME = "#/";

export function link(page: Page, ...details: (string | number)[]): string {
  return `#/${[page, ...details].map(encodeURIComponent).join("/")}`;
}

function parse(hash: string): string[] {
  try {
    return hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

/** The page's name, and then its details. */
export const route = signal(parse(location.hash));

export function openGame(game: { id: string } | undefined): void {
  if (game) location.hash = link("game", game.id);
}

/** Where the reader was on a page when leaving it, and for which address. */
interface Place {
  top: number;
  leftFor: string;
}

/** By the mark that each entry of the browser's history is given. */
const places = new Map<number, Place>();

function markOfEntry(): number {
  if (typeof history.state !== "number") history.replaceState(Math.random(), "");
  return history.state as number;
}

let mark = markOfEntry();
// The browser would scroll before the page is drawn.
history.scrollRestoration = "manual";

addEventListener("hashchange", () => {
  places.set(mark, { top: scrollY, leftFor: location.hash });
  mark = markOfEntry();
  route.value = parse(location.hash);
});

/** Once a page is drawn, goes to its top or, after Back, to where the reader had been. */
export function takePlace(): void {
  const place = places.get(mark);
  const main = document.querySelector("main");
  const followed = [...(main?.querySelectorAll("a") ?? [])].find(
    (anchor) => anchor.hash === place?.leftFor,
  );
  if (places.size > 0) (followed ?? main)?.focus({ preventScroll: true });
  scrollTo(0, place?.top ?? 0);
}
