import { expect, type Tab, test } from "./harness";

type Squares = (string | number)[];

/** A step's heading, wrong tries with the reason for each, and then the move that does it. */
type Step = [heading: string, wrong: [Squares, string][], right: Squares];

const IMPASSE: Step[] = [
  ["The aim", [[["f6"], "You play White"]], ["d8"]],
  ["Singles and doubles", [[["f6", "e5"], "not the one that is asked for"]], ["c3", "d4"]],
  [
    "Nearest and furthest",
    [
      [["c3", "a1"], "A single goes forward only"],
      [["c3", "c4"], "Only the dark squares"],
      [["c3", "c5"], "along diagonals"],
    ],
    ["c3", "h8"],
  ],
  ["A single slides forward", [[["d2", "g5"], "It cannot jump"]], ["d2", "a5"]],
  [
    "A double slides backward",
    [
      [["e7", "f8"], "A double goes backward only"],
      [["e7", "h4"], "A double slides over empty"],
    ],
    ["e7", "b4"],
  ],
  ["Transposing", [], ["d6", "c5"]],
  [
    "Crowning",
    [
      [["c7", "d8", "g5"], "not the one"],
      [["c7", "d8", "h4"], "The donor must be"],
    ],
    ["a1"],
  ],
  ["A crowning that waits", [], ["f6", "h8"]],
  ["Bearing off", [], ["f4", "c1"]],
  ["The wait is over", [], ["b6", "g1"]],
  ["An impasse", [], ["d6"]],
];

const CHECKERS: Step[] = [
  [
    "A step",
    [
      [[11, 19], "steps one square"],
      [[3, 7], "That square is taken"],
      [[11, 18], "must pass over an enemy"],
    ],
    [11, 15],
  ],
  ["A jump", [[[15, 19], "so you must"]], [15, 22]],
  ["You must capture", [[[9, 13], "so you must"]], [15, 24]],
  ["Keep jumping", [[[9, 18, 22], "can only jump again"]], [27]],
  ["Crowning", [[[26, 22], "cannot go backward"]], [26, 30]],
  ["The king", [], [18, 9]],
];

async function takeCourse(tab: Tab, steps: Step[]): Promise<void> {
  for (const [heading, wrong, right] of steps) {
    await expect(tab.page.getByRole("heading")).toHaveText(heading);
    for (const [squares, reason] of wrong) {
      for (const square of squares) await tab.square(square).click();
      await expect(tab.status).toContainText(reason);
    }
    await tab.play(...right);
    await tab.follow("Next");
  }
  await tab.press("Play level 1");
  await expect(tab.page.getByRole("main")).toContainText("Bot level 1");
  await expect(tab.status).toContainText("Your move");
}

test("the Impasse tutorial gives the reason for each wrong try, and ends in a game", async ({
  tab,
}) => {
  await tab.follow("Learn Impasse in five minutes");
  await takeCourse(tab, IMPASSE);
  await expect(tab.page.getByRole("heading", { level: 1 })).toHaveText("Impasse");
});

test("so does the one for checkers", async ({ tab }) => {
  await tab.follow("Learn");
  await tab.page.getByRole("link", { name: "Learn checkers" }).click();
  await takeCourse(tab, CHECKERS);
});

test("a step shows its move on request, and takes a piece that is dragged in vain", async ({
  tab,
}) => {
  await tab.open("learn/checkers/3");
  await tab.square(9).dragTo(tab.square(14), { steps: 4 });
  await expect(tab.status).toContainText("so you must");
  await tab.play(15);
  await tab.page.keyboard.press("Escape");
  await expect(tab.marked("selected")).toHaveCount(0);
  await tab.press("Show me");
  await expect(tab.page.locator(".arrows polyline")).toHaveCount(1);
});

const IMPASSE_DIAGRAMS = [
  "Singles and doubles",
  "The end rows",
  "A single slides, d2-a5, d2-b4, d2-f4, d2-c3, d2-e3",
  "A double slides, e7-d6, e7-f6, e7-c5, e7-b4, e7-a3",
  "Transpose, d6-c5",
  "Crown, a7-b8+g1",
  "Bear off, b2-a1, b2-c1",
  "Impasse, xd6, xa5",
];

// The arrows in each variant's diagrams, which must bear out the words under them.
const DIAGRAMS = {
  checkers: [
    "Step, 18-14, 18-15",
    "Capture, 18x11",
    "Compulsory capture, 22x13x6, 28x19",
    "Crowning, 9x2",
    "King, 18-14, 18-15, 18-22, 18-23",
  ],
  impasse: IMPASSE_DIAGRAMS,
  "impasse-10x10": IMPASSE_DIAGRAMS,
  international: [
    "Step, 22-17, 22-18",
    "Capture, 22x13, 22x31",
    "Compulsory capture, 27x16x7",
    "Crowning, 11x2x13",
    "Flying king, 31x4, 31x9, 31x13",
  ],
  russian: [
    "Step, d4-c5, d4-e5",
    "Capture, d4:f6, d4:b2",
    "Compulsory capture, c3:a5:c7, h2:f4",
    "Crowning, b6:d8:g5, b6:d8:h4",
    "Flying king, b2:h8, b2:g7, b2:f6",
  ],
  brazilian: [
    "Step, d4-c5, d4-e5",
    "Capture, d4xf6, d4xb2",
    "Compulsory capture, c3xa5xc7",
    "Crowning, b6xd8xf6",
    "Flying king, b2xh8, b2xg7, b2xf6",
  ],
  pool: [
    "Step, 18-14, 18-15",
    "Capture, 18x11, 18x25",
    "Compulsory capture, 22x13x6, 28x19",
    "Crowning, 9x2x11",
    "Flying king, 25x4, 25x8, 25x11",
  ],
  italian: [
    "Step, 19-14, 19-15",
    "Capture, 19x10",
    "Kings are safe from men, 19x12",
    "Compulsory capture, 23x16x7",
    "Equal captures, 20x11",
    "Crowning, 12x3",
    "King, 19-14, 19-15, 19-22, 19-23",
  ],
  spanish: [
    "Step, 14-18, 14-19",
    "Capture, 14x23",
    "Compulsory capture, 10x17x26",
    "Kings first, 14x23",
    "Crowning, 21x30",
    "Flying king, 5x23, 5x28, 5x32",
  ],
  "checkers-casual": [
    "Step, 18-14, 18-15",
    "Capture, 18-14, 18x11",
    "No compulsion, 18-14, 18x11",
    "Crowning, 9-5, 9x2",
    "King, 18-14, 18-15, 18-22, 18-23",
  ],
};

test("each variant's rules have diagrams with the server's moves", async ({ tab }) => {
  await tab.follow("Learn");
  await expect(tab.page.locator(".game-card")).toHaveCount(Object.keys(DIAGRAMS).length);
  const diagrams = tab.page.getByRole("figure").getByRole("img");
  for (const [key, labels] of Object.entries(DIAGRAMS)) {
    await tab.open(`rules/${key}`);
    await expect
      .poll(() => diagrams.evaluateAll((all) => all.map((it) => it.ariaLabel)))
      .toEqual(labels);
  }
});

test("the rules of Impasse say what a single and a double are, and credit Mark Steere", async ({
  tab,
}) => {
  await tab.open("rules/impasse");
  await expect(tab.page.getByRole("main")).toContainText("A checker on its own is a single");
  await expect(tab.page.getByRole("main")).toContainText("Impasse was invented by Mark Steere");
});
