import type { ComponentType, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { GamePage } from "../game/GamePage";
import { HomePage } from "../home/HomePage";
import { Seeking } from "../home/Seeking";
import { HOME, link, type Page, route, takePlace } from "../route";
import { guest } from "../server/guest";
import { variants } from "../server/variants";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Placeholders";
import { t } from "../words";
import { playerName } from "../words/names";
import { lazy, type PageProps } from "./lazy";
import { Notices } from "./Notices";
import { PreferencesButton } from "./Preferences";

// Each of these folders imports this file in its index.ts. The bundler then keeps all that they share
// with the first load in one file, and not in one for each combination of them.
const PAGES: Partial<Record<string, ComponentType<PageProps>>> = {
  game: GamePage,
  review: lazy(async () => (await import("../study")).ReviewPage),
  file: lazy(async () => (await import("../study")).FilePage),
  rules: lazy(async () => (await import("../rules")).RulesPage),
  learn: lazy(async () => (await import("../tutorial")).TutorialPage),
  player: lazy(async () => (await import("../players")).ProfilePage),
  leaders: lazy(async () => (await import("../players")).LeadersPage),
  tournaments: lazy(async () => (await import("../tournaments")).TournamentsPage),
  tournament: lazy(async () => (await import("../tournaments")).TournamentPage),
  organize: lazy(async () => (await import("../tournaments")).OrganizePage),
} satisfies Record<Page, unknown>;

export function App(): VNode {
  const address = route.value;
  const [name = "", ...details] = address;
  const Shown = (Object.hasOwn(PAGES, name) && PAGES[name]) || HomePage;
  useLayoutEffect(takePlace, [address]);

  return (
    <>
      <Masthead page={name} />
      <main tabIndex={-1}>
        {variants.value.length > 0 ? (
          <Shown key={address.join("/")} details={details} />
        ) : (
          <Loading />
        )}
      </main>
      <footer>
        <a href={link("file")}>{t.file.title}</a>
        <PreferencesButton named />
        {t.translation && <span>{t.translation}</span>}
      </footer>
      <Seeking />
      <Notices />
    </>
  );
}

function Masthead({ page }: { page: string }): VNode {
  const me = guest.value;
  const tab = (to: string, label: string, pages: (Page | "")[]): VNode => (
    <a href={to} aria-current={pages.some((it) => it === page) ? "page" : undefined}>
      {label}
    </a>
  );
  return (
    <header class="masthead">
      <a class="brand" href={HOME}>
        <img src="icon.svg" alt="" width="28" height="28" />
        <span>Crownhead</span>
      </a>
      <nav aria-label={t.site.navigation}>
        {tab(HOME, t.site.play, [""])}
        {tab(link("rules"), t.site.learn, ["rules", "learn"])}
        {tab(link("tournaments"), t.tournaments.title, ["tournaments", "tournament", "organize"])}
        {tab(link("leaders"), t.leaders.title, ["leaders"])}
        {me && (
          <a class="button" href={link("player", me.id)} title={t.profile.yours}>
            <Icon name="person" />
            <bdi class="name">{playerName(me)}</bdi>
          </a>
        )}
      </nav>
    </header>
  );
}
