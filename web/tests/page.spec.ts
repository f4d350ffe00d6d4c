import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { DIST, expect, FROM_DISK, test } from "./harness";

test("the server serves the committed bundle, under a strict policy", async ({ server }) => {
  test.skip(FROM_DISK, "the server may have been built with another bundle");
  for (const file of await readdir(DIST)) {
    const path = file.replace("index.html", "");
    const response = await fetch(`http://127.0.0.1:${server.port}/${path}`);
    const committed = await readFile(join(DIST, file), "utf8");
    expect((await response.text()) === committed, `${file} is as committed`).toBe(true);
    expect(response.headers.get("content-security-policy")).toContain("default-src 'none'");
  }
});

test("a name made of HTML stays text", async ({ visit }) => {
  const name = "<img src=x onerror=alert(1)><b>bold</b>";
  const host = await visit();
  await host.start({ name, against: "Friend", side: "Black", listed: true });
  await expect(host.page.getByRole("navigation")).toContainText(name);

  const other = await visit();
  const injected = other.page.locator("img[src=x], b:text-is('bold')");
  await expect(other.page.getByRole("region", { name: "Open games" })).toContainText(name);
  await expect(injected).toHaveCount(0);
  await other.page.getByText(name).click();
  await expect(other.page.getByRole("heading", { name: `${name} wants to play` })).toBeVisible();
  await expect(other.seat("Black")).toContainText(name);
  await expect(injected).toHaveCount(0);
});

test("the first load leaves out the tutorial, the review and the other languages", async ({
  tab,
}) => {
  const loaded = (): Promise<string> =>
    tab.page.evaluate(() =>
      String(performance.getEntriesByType("resource").map(({ name }) => name)),
    );
  await tab.start({ against: "One screen" });
  expect(await loaded()).not.toMatch(/\/(tutorial|study|rules|players|tournaments|es|pt)-/);
  await tab.open("learn/impasse");
  await expect(tab.page.getByRole("heading", { name: "The aim" })).toBeVisible();
  expect(await loaded()).toContain("/tutorial-");
});

test("a part of the site that fails to load says so, and comes with a reload", async ({ tab }) => {
  await tab.page.route("**/tutorial-*.js", (route) => route.abort(), { times: 1 });
  await tab.follow("Learn Impasse in five minutes");
  await tab.press("Reload");
  await expect(tab.page.getByRole("heading", { name: "The aim" })).toBeVisible();
});

test("an address that names nothing gives the home page, or says what is missing", async ({
  tab,
}) => {
  for (const [page, text] of Object.entries({
    constructor: "Pull up a chair",
    "game/": "No such game",
    "%E0%A4%A": "Pull up a chair",
    "player/nobody": "This cannot be shown",
    "learn/impasse/99": "Your first game",
    "tournament/x": "This cannot be shown",
    "rules/chess": "The rules of each game",
    "review/x": "This cannot be shown",
  })) {
    await tab.open(page);
    await expect(tab.page.getByRole("main")).toContainText(text);
  }
});

test("the keyboard's focus stays near when its control goes away", async ({ pair }) => {
  const [black, white] = await pair();
  await black.play(11, 15);
  await white.play(23, 19);
  await expect(black.moves).toHaveCount(2);
  await black.press("Offer a draw");
  await white.button("Decline").press("Enter");
  await expect(white.status).toContainText("declined");
  await white.page.keyboard.press("Tab");
  await expect(white.button("Say")).toBeFocused();
  await expect(white.button("Say")).toHaveCSS("outline-width", "3px");

  await white.button("Resign").press("Enter");
  await white.page.getByRole("dialog").getByRole("button", { name: "Resign" }).press("Enter");
  await expect(white.status).toContainText("You lost");
  await expect(white.page.locator("main :focus")).toBeAttached();
});

for (const { locale, play, note, move, refused } of [
  {
    locale: "es-MX",
    play: "Jugar contra el bot",
    note: "Traducido por un modelo",
    move: "Te toca",
    refused: "Esa jugada no está permitida",
  },
  {
    locale: "pt-BR",
    play: "Jogar contra o bot",
    note: "Traduzido por um modelo",
    move: "Sua vez",
    refused: "Esse lance não é permitido",
  },
  {
    locale: "de-DE",
    play: "Play the bot",
    note: /Preferences$/,
    move: "Your move",
    refused: "A piece steps one square",
  },
]) {
  test.describe(`a browser in ${locale}`, () => {
    test.use({ locale });

    test("is given its language, or else English", async ({ tab }) => {
      await expect(tab.page.getByRole("contentinfo")).toContainText(note);
      await expect(tab.page.locator("html")).toHaveAttribute("lang", locale.replace("de-DE", "en"));
      await tab.press(play);
      await expect(tab.status).toContainText(move);
      const entry = tab.page.getByRole("textbox");
      const from = await tab.page.locator("[data-mark=movable]").first().innerText();
      await entry.fill(`${from}-${Number(from) < 16 ? 32 : 1}`);
      await entry.press("Enter");
      await expect(entry).toHaveAccessibleDescription(new RegExp(refused));
    });
  });
}
