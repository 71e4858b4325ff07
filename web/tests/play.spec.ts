import { button, cell, count, expect, expectAccessible, expectPlace } from "./page";
import { heading, link, open, paste, test } from "./page";
import type { Page } from "@playwright/test";

/** The README's puzzle, and its solution. */
const PUZZLE = "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2";
const SOLUTION = ["23451", "54132", "41523", "12345", "35214"];

async function typeRow(page: Page, row: number, heights: string): Promise<void> {
  await cell(page, row, 1).click();
  for (const height of heights) {
    await page.keyboard.press(height);
    await page.keyboard.press("ArrowRight");
  }
}

test("a first visit has a puzzle, which hints alone solve", async ({ page }) => {
  await open(page, "");
  await expect(page.getByText("5×5 · easy")).toBeVisible();
  await expectAccessible(page);
  const empty = page.locator(".cell", { hasText: ": empty" });
  for (let left = await empty.count(); left > 0; left = await empty.count()) {
    await button(page, "Hint").click();
    await button(page, /^Place/).click();
    await expect(empty).not.toHaveCount(left);
  }
  await expect(heading(page, "Solved!")).toBeVisible();
  await button(page, "Another like it").click();
  await expect(empty.first()).toBeVisible();
});

test("typing solves a puzzle, and finished counts are greyed", async ({ page }) => {
  await open(page, link("play", PUZZLE));
  await typeRow(page, 1, "12345");
  await expectPlace(count(page, "left", 1), "4, in conflict");
  await typeRow(page, 1, "23451");
  await expectPlace(count(page, "left", 1), "4, finished");
  await expectPlace(count(page, "top", 1), "2");
  await button(page, "Check").click();
  await expect(page.getByText("20 cells to go.")).toBeVisible();
  for (const [index, heights] of SOLUTION.entries()) {
    await typeRow(page, index + 1, heights);
  }
  await expect(heading(page, "Solved!")).toBeVisible();
  await expectAccessible(page);
});

test("a mistake is named and lit, and undo takes it back", async ({ page }) => {
  await open(page, link("play", PUZZLE));
  await button(page, "1").click();
  await button(page, "Hint").click();
  await expect(page.getByText(/The 1 at r1c1 is wrong/)).toBeVisible();
  await expectPlace(cell(page, 1, 1), "1, in conflict");
  await expectAccessible(page);
  await page.keyboard.press("Control+z");
  await expectPlace(cell(page, 1, 1), "empty");
  await expect(heading(page, "Something is wrong")).toBeHidden();
  await button(page, "Redo").click();
  await expectPlace(cell(page, 1, 1), "1");
});

test("a hint lights up the cell and the count that it speaks of", async ({ page }) => {
  await open(page, link("play", { top: [0, 1, 0, 0] }));
  await page.keyboard.press("h");
  await expect(page.getByText(/so r1c2 is 4/)).toBeVisible();
  await expectPlace(count(page, "top", 2), "1, highlighted");
  await expectPlace(cell(page, 1, 2), "empty, changed by this step");
  await expectAccessible(page);
});

test("pencil marks are made by hand, filled in, tidied and cleared", async ({ page }) => {
  await open(page, link("play", { n: 4, boxes: [2, 2] }));
  await page.keyboard.press("Shift+Digit3");
  await button(page, "Pencil").click();
  await button(page, "1").click();
  await expectPlace(cell(page, 1, 1), "empty, may be 1 3");
  await page.keyboard.press("p");

  await button(page, "Fill in marks").click();
  await expectPlace(cell(page, 1, 1), "empty, may be 1 3");
  await cell(page, 2, 2).click();
  await page.keyboard.press("3");
  await expectPlace(cell(page, 1, 1), "empty, may be 1");
  await expectPlace(cell(page, 2, 4), "empty, may be 1 2 4");
  await expectPlace(cell(page, 3, 3), "empty, may be 1 2 3 4");
  await button(page, "Clear marks").click();
  await expectPlace(cell(page, 3, 3), "empty");
});

test("two digits make one height, and one step to undo", async ({ page }) => {
  await open(page, link("play", { n: 13, parks: 1 }));
  await page.keyboard.type("12");
  await expectPlace(cell(page, 1, 1), "12");
  await page.keyboard.press("x");
  await expectPlace(cell(page, 1, 1), "park");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expectPlace(cell(page, 1, 1), "empty");

  // An undo between two digits keeps them apart.
  for (const key of ["5", "1", "Control+z", "2"]) {
    await page.keyboard.press(key);
  }
  await expectPlace(cell(page, 1, 1), "2");
});

test("the solving path ends at the solution, and leaves the game alone", async ({ page }) => {
  await open(page, link("play", PUZZLE));
  await page.keyboard.press("1");
  await button(page, "Solving path").click();
  await button(page, "Step forward").click();
  await expect(page.getByText(/^Step 1 of/)).toBeVisible();
  await expectAccessible(page);
  await button(page, "To the end").click();
  await expect(page.locator(".cell .drawn > span")).toHaveText(SOLUTION.join("").split(""));
  await page.keyboard.press("Escape");
  await expectPlace(cell(page, 1, 1), "1");
});

test("a new puzzle has its size, level and variant, and undo brings back the old", async ({
  page,
}) => {
  await open(page, link("play", PUZZLE));
  await page.keyboard.press("2");
  await button(page, "New puzzle").click();
  await page.getByLabel("Size").selectOption("3");
  await page.getByLabel("Level").selectOption("extreme");
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("3x3");
  await expectAccessible(page);

  // Stop takes the focus with it, and the next key must not reach the grid behind the dialog.
  await page.getByLabel("Size").selectOption("30");
  await button(page, "Start").click();
  await button(page, "Stop").click();
  await expect(page.getByRole("dialog").locator(":focus")).toBeVisible();
  await page.keyboard.press("3");

  await page.getByLabel("Size").selectOption("6");
  await page.getByLabel("Level").selectOption("hard");
  await page.getByLabel(/^Sums/).check();
  await button(page, "Start").click();
  await expect(page.getByText("6×6 · hard · sums")).toBeVisible();
  await button(page, "Undo").click();
  await expectPlace(cell(page, 1, 1), "2");
});

test("a bad paste gets the library's message and is kept", async ({ page }) => {
  await open(page, link("play", PUZZLE));
  await paste(page, "3:1/2/7/////////");
  await expect(page.getByRole("alert")).toContainText("top count 7 is out of range for a 3x3 grid");
  await expect(page.getByRole("textbox")).toHaveValue("3:1/2/7/////////");
  await expectAccessible(page);
});

test("a paste with two meanings is settled by its format", async ({ page }) => {
  await open(page, link("play", PUZZLE));
  await paste(page, "2 2 1 3 2 2 3 1 1 2 2 3 3 2 1 3");
  await expect(page.getByRole("alert")).toContainText("“format: clockwise”");
  await page.getByLabel("Format").selectOption("clockwise");
  await button(page, "Open").click();
  await expectPlace(count(page, "right", 3), "3");
});

test("a paste may be a batch, with a player's entries", async ({ page }) => {
  await open(page, link("play", PUZZLE));
  await paste(page, '{"id":"one","n":4}\n{"id":"two","n":2,"entries":[[0,1],[0,0]]}');
  await button(page, "two").click();
  await expectPlace(cell(page, 1, 2), "1");
});
