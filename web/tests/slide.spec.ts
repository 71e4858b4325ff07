import type { Locator, Page } from "@playwright/test";
import { button, expect, expectAccessible, heading, link, open, paste, test } from "./page";

/** Its one shortest solution is down, left, up. */
const EASY = "1 2 3/4 8 5/7 0 6";
/** One of the two 8-puzzles that need 31 moves. */
const HARDEST = "8 6 7/2 5 4/3 0 1";

function board(page: Page): Locator {
  return page.getByRole("application");
}

function tile(page: Page, number: number): Locator {
  return page.locator(".tile").nth(number - 1);
}

test("tiles slide by key and by tap, and not off the board", async ({ page }) => {
  await open(page, link("slide", EASY));
  await expectAccessible(page);
  await page.keyboard.press("ArrowUp");
  await tile(page, 1).click();
  await expect(page.getByText("0 moves", { exact: true })).toBeVisible();
  await tile(page, 2).click();
  await expect(board(page)).toHaveAccessibleDescription("1 blank 3; 4 2 5; 7 8 6");
  await button(page, "Undo").click();
  for (const key of ["ArrowDown", "ArrowLeft", "ArrowUp"]) {
    await page.keyboard.press(key);
  }
  await expect(page.getByText("Solved in 3 moves")).toBeVisible();
});

test("the best next move is named and can be made", async ({ page }) => {
  await open(page, link("slide", EASY));
  await button(page, "Best next move").click();
  await expect(heading(page, "Slide 8 down")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Make this move").click();
  await expect(board(page)).toHaveAccessibleDescription("1 2 3; 4 blank 5; 7 8 6");
  await expect(board(page)).toBeFocused();
});

test("a shortest solution is replayed with pause, step and speed", async ({ page }) => {
  await open(page, link("slide", HARDEST));
  await button(page, "In the fewest moves").click();
  await expect(heading(page, "A solution in 31 moves")).toBeVisible();
  await button(page, "Pause").click();
  await expectAccessible(page);
  await page.getByRole("slider").fill("1");
  await button(page, "Step back").click();
  await expect(board(page)).toHaveAccessibleDescription("8 6 7; 2 5 4; 3 blank 1");
  await page.getByLabel("Speed").selectOption("30");
  await button(page, "Play").click();
  await expect(page.getByText("Move 31 of 31")).toBeVisible();
  await button(page, "Play on from here").click();
  await expect(page.getByText("Solved in 31 moves")).toBeVisible();
});

test("wasted moves are found in an unfinished game", async ({ page }) => {
  await open(page, link("slide", EASY));
  for (const direction of ["Left", "Right", "Down"]) {
    await page.keyboard.press(`Arrow${direction}`);
  }
  await button(page, "Show my wasted moves").click();
  await expect(heading(page, "1 wasted move")).toBeVisible();
  await expect(page.getByText("and need 2 more. The shortest solution has 3.")).toBeVisible();
  await expect(button(page, "Go to wasted move 1")).toBeVisible();
  await expectAccessible(page);
});

test("a first visit's 15-puzzle is solved optimally", async ({ page }) => {
  await open(page, "#/slide");
  await button(page, "In the fewest moves").click();
  await expect(page.getByText("No solution is shorter.")).toBeVisible({ timeout: 80_000 });
  await button(page, "To the end").click();
  await expect(board(page)).toHaveAccessibleDescription(/^1 2 3 4; 5 6 7 8; .* 15 blank$/);
});

test("any shape and goal is scrambled and solved quickly", async ({ page }) => {
  await open(page, link("slide", EASY));
  await button(page, "New board").click();
  await page.getByLabel("Width").fill("7");
  await page.getByLabel("Goal", { exact: true }).selectOption("first-row");
  await expectAccessible(page);
  await button(page, "Start").click();
  await expect(page.getByText("7×3 · only the first row")).toBeVisible();
  await button(page, "Quickly").click();
  await button(page, "To the end").click();
  await expect(board(page)).toHaveAccessibleDescription(/^1 2 3 4 5 6 7; /);
  await button(page, "Play on from here").click();
  await expect(page.getByText(/^Solved in/)).toBeVisible();
});

test("a board too large for numbers is drawn, and solved", async ({ page }) => {
  await open(page, link("slide", { width: 40, height: 40, scramble: "D39R39U20L10" }));
  await expect(board(page)).toHaveAccessibleDescription("The blank is in row 21, column 11.");
  await button(page, "Quickly").click();
  await button(page, "To the end").click();
  await expect(board(page)).toHaveAccessibleDescription("The blank is in row 40, column 40.");
});

test("a board that cannot be solved says why, and another goal mends it", async ({ page }) => {
  await open(page, link("slide", "2 8 3/1 6 4/7 0 5"));
  await expect(page.getByRole("alert")).toContainText("cannot reach its goal");
  await button(page, "Best next move").click();
  await expect(page.getByRole("alert")).toContainText("“goal: snail”");
  await paste(page, "goal: snail\n2 8 3/1 6 4/7 0 5");
  await expect(page.getByRole("img", { name: "Goal: 1 2 3; 8 blank 4; 7 6 5" })).toBeVisible();
});

test("a long search shows progress, leaves the page alive, and ends at Stop", async ({ page }) => {
  const reversed = Array.from({ length: 25 }, (_, cell) => 24 - cell).join(" ");
  await open(page, link("slide", reversed));
  await button(page, "In the fewest moves").click();
  await expect(page.getByText(/it takes at least \d+ moves/)).toBeVisible({ timeout: 80_000 });
  await expectAccessible(page);

  const [worker] = page.workers();
  await Promise.all([worker?.waitForEvent("close"), button(page, "Stop").click()]);
  expect(page.workers()).toEqual([]);
  await button(page, "Quickly").click();
  await expect(heading(page, /^A solution in/)).toBeVisible();
});
