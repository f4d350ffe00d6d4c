import { expect, type Locator, type Page, type Route } from "@playwright/test";
import { readFile } from "node:fs/promises";
import type { Server } from "./server";

export interface Setup {
  name?: string;
  game?: string;
  against: "Bot" | "Friend" | "Quick match" | "One screen";
  level?: number;
  side?: "Black" | "White";
  clock?: string;
  fen?: string;
  listed?: boolean;
}

/** The answer with which the server would refuse a call. */
export function refusal(
  code: number,
  reason: string,
  more = {},
): { headers: Record<string, string> } {
  const type = "application/grpc-web+proto";
  return {
    headers: { "content-type": type, "grpc-status": String(code), "error-reason": reason, ...more },
  };
}

/** One tab of the board, handled as a player would: by what things are called. */
export class Tab {
  readonly page: Page;
  readonly status: Locator;
  readonly notices: Locator;
  readonly moves: Locator;

  readonly #server: Server;

  constructor(page: Page, server: Server) {
    this.page = page;
    this.#server = server;
    this.status = page.getByRole("status");
    this.notices = page.getByRole("alert");
    this.moves = page.getByRole("region", { name: "Moves" }).getByRole("list").getByRole("button");
  }

  /** Goes to a page by what follows the "#/" of its address. */
  async open(page = ""): Promise<this> {
    await this.page.goto(`${this.#server.url}#/${page}`);
    return this;
  }

  async submit({ name, game, against, level, side, clock, fen, listed }: Setup): Promise<void> {
    const form = this.page.getByRole("form", { name: "New game" });
    if (game) await form.getByLabel("Game", { exact: true }).selectOption(game);
    for (const choice of [against, level, side, clock]) {
      if (choice) await form.getByRole("radio", { name: String(choice), exact: true }).check();
    }
    if (name) await form.getByLabel("Your name").fill(name);
    if (listed) await form.getByRole("checkbox").check();
    if (fen) {
      await form.getByText("Start from a position").click();
      await form.getByLabel("Position as FEN").fill(fen);
    }
    await form.getByRole("button").click();
  }

  async start(setup: Setup): Promise<void> {
    await this.submit(setup);
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  /** Starts a game as Black, which the friend joins by its link. */
  async invite(friend: Tab, setup?: Partial<Setup>): Promise<void> {
    await this.start({ against: "Friend", side: "Black", ...setup });
    await friend.page.goto(this.page.url());
    await friend.press("Join the game");
    await expect(this.button("Resign")).toBeVisible();
  }

  /** A square by its algebraic name, or by its number in checkers. */
  square(name: string | number): Locator {
    const pattern = typeof name === "number" ? `, square ${name},` : `^${name}\\b`;
    return this.page.getByRole("gridcell", { name: new RegExp(pattern) });
  }

  /** Clicks each square in turn, once the board has marked it. */
  async play(...squares: (string | number)[]): Promise<void> {
    for (const name of squares) {
      await this.square(name).and(this.page.locator("[data-mark]")).click();
    }
  }

  marked(as: string): Locator {
    return this.page.getByRole("gridcell", { name: as });
  }

  seat(side: "Black" | "White"): Locator {
    return this.page.getByRole("group", { name: side, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string): Promise<void> {
    await this.button(name).click();
  }

  /** Presses a button, and then the one of that name in the dialog that it opens. */
  async confirm(name: string): Promise<void> {
    await this.press(name);
    await this.page.getByRole("dialog").getByRole("button", { name }).click();
  }

  async resign(): Promise<void> {
    await this.confirm("Resign");
  }

  async follow(name: string): Promise<void> {
    await this.page.getByRole("link", { name, exact: true }).click();
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** Presses a button that saves a file, and gives the file's text. */
  async download(name: string): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.press(name);
    return readFile(await (await download).path(), "utf8");
  }

  /** Has something other than the server answer the calls whose address fits. */
  async intercept(
    calls: string,
    answer: Parameters<Route["fulfill"]>[0],
    times?: number,
  ): Promise<void> {
    await this.page.route(calls, (route) => route.fulfill(answer), { times });
  }

  /** A headless browser shows every tab, so the page is told otherwise. */
  async setHidden(hidden: boolean): Promise<void> {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
}
