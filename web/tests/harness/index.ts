import { test as base, type BrowserContext, expect } from "@playwright/test";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Player, type Settings } from "./player";
import { Server } from "./server";
import { Tab } from "./tab";

export { expect, type Player, type Tab };
export { BLITZ, RATED } from "./player";
export { refusal } from "./tab";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

/** Whether to test dist/ as it is on disk, which saves building the server after each change. */
export const FROM_DISK = process.env.BOARD_FROM_DISK !== undefined;

interface Fixtures {
  store: "memory" | "sqlite";
  flags: string[];
  server: Server;
  /** A blank tab in a new browser, or beside the one given. */
  newTab: (beside?: Tab) => Promise<Tab>;
  /** Opens the home page in such a tab. */
  visit: (beside?: Tab) => Promise<Tab>;
  tab: Tab;
  player: (name: string) => Promise<Player>;
  /** Opens a page, such as "game/ID", in a new browser whose guest is that player. */
  visitAs: (player: Player, page?: string) => Promise<Tab>;
  /** Starts a game of checkers between two browsers, and gives Black's tab and White's. */
  pair: (settings?: Settings) => Promise<[Tab, Tab]>;
}

export const test = base.extend<Fixtures>({
  store: ["memory", { option: true }],
  flags: [[], { option: true }],

  async server({ store, flags }, use) {
    const folder = await mkdtemp(join(tmpdir(), "crownhead-"));
    const url = store === "sqlite" ? `sqlite:${join(folder, "games.db")}` : store;
    const server = new Server(["--store", url, ...flags]);
    await server.start();
    await use(server);
    await server.stop();
    await rm(folder, { recursive: true });
  },

  // Every test also fails on an uncaught error or a breach of the content security policy.
  async newTab({ browser, server }, use) {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    const launch = async (): Promise<BrowserContext> => {
      const context = await browser.newContext();
      contexts.push(context);
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      if (FROM_DISK) {
        await context.route(/\.(js|css)$/, (route) =>
          route.fulfill({ path: join(DIST, new URL(route.request().url()).pathname) }),
        );
      }
      return context;
    };

    // Firefox fails to open two windows at once.
    let opening: Promise<unknown> = Promise.resolve();
    await use(async (beside) => {
      const page = opening.then(async () => (beside?.page.context() ?? (await launch())).newPage());
      opening = page;
      return new Tab(await page, server);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },

  async visit({ newTab }, use) {
    await use(async (beside) => (await newTab(beside)).open());
  },

  async player({ server }, use) {
    await use((name) => Player.named(server, name));
  },

  async visitAs({ newTab }, use) {
    await use(async ({ id, displayName, token }, page) => {
      const tab = await newTab();
      const guest = JSON.stringify({ id, displayName, token, issuedAt: Date.now() });
      await tab.page.addInitScript((json) => {
        if (location.protocol === "http:") localStorage["crownhead.guest"] ??= json;
      }, guest);
      return tab.open(page);
    });
  },

  async tab({ visit }, use) {
    await use(await visit());
  },

  async pair({ player, visitAs }, use) {
    await use(async (settings) => {
      const [black, white] = [await player("Ada"), await player("Bob")];
      const page = `game/${await black.play(white, settings)}`;
      const tabs = await Promise.all([visitAs(black, page), visitAs(white, page)]);
      for (const tab of tabs) await expect(tab.button("Resign")).toBeVisible();
      return tabs;
    });
  },
});
