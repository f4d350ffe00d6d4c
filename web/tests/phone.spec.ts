import { OfferKind } from "../gen/crownhead/v1/game_pb";
import { Variant } from "../gen/crownhead/v1/board_pb";
import { expect, type Tab, test } from "./harness";

const SCREENS = [
  { width: 360, height: 640, locale: "es" },
  { width: 375, height: 553, locale: "pt" },
  { width: 740, height: 360, locale: "en" },
];

async function expectNoSidewaysScroll({ page }: Tab): Promise<void> {
  const excess = ({ scrollWidth, clientWidth }: Element): number => scrollWidth - clientWidth;
  expect(await page.locator("html").evaluate(excess)).toBe(0);
}

for (const { locale, ...viewport } of SCREENS) {
  test.describe(`on a phone of ${viewport.width}×${viewport.height}`, () => {
    test.use({ viewport, locale });

    test("the largest board, both clocks and a prompt are in sight together", async ({
      player,
      visitAs,
    }) => {
      const [ada, bob] = [await player("Ada"), await player("A name far too long for any phone")];
      const timeControl = { initial: { seconds: 600n } };
      const settings = { variant: Variant.INTERNATIONAL, timeControl, flexibleClock: true };
      const gameId = await ada.play(bob, settings, "32-28");
      const tab = await visitAs(ada, `game/${gameId}`);
      const { page } = tab;
      const actions = page.locator(".actions");
      const before = await actions.boundingBox();

      await bob.games.makeOffer({ gameId, kind: OfferKind.CHANGE_CLOCK, timeControl });
      await expect(page.locator(".replies button")).toHaveCount(2);
      const parts = page.locator("[role=grid], [role=timer], [role=status], .replies button");
      for (const part of await parts.all()) await expect(part).toBeInViewport({ ratio: 0.99 });
      expect(await actions.boundingBox()).toEqual(before);
      await expectNoSidewaysScroll(tab);
    });
  });
}

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("nothing covers the name field", async ({ tab }) => {
    const field = tab.page.getByLabel("Your name");
    const isOnTop = await field.evaluate((input) => {
      input.scrollIntoView({ block: "end" });
      const { x, y, width, height } = input.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === input;
    });
    expect(isOnTop).toBe(true);
    await expectNoSidewaysScroll(tab);
  });

  test("the largest board is played by touch", async ({ tab, browserName }) => {
    test.skip(browserName === "firefox", "Playwright cannot tap in Mozilla's own Firefox");
    await tab.start({ game: "Impasse 10×10", against: "One screen" });
    await tab.square("d2").tap();
    await tab.square("j8").tap();
    await expect(tab.moves).toHaveText(["d2-j8"]);
  });
});
