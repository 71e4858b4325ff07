// A narrow phone, and the keyboard alone.

import type { Page } from "@playwright/test";
import { button, cell, expect, expectAccessible, expectPlace, link, open, test } from "./page";

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("a 9×9 is played by touch", async ({ page }) => {
    await open(page, link("play", { n: 9 }));
    await cell(page, 9, 9).tap();
    await button(page, "7").tap();
    await expectPlace(cell(page, 9, 9), "7");
    await expectAccessible(page);
  });

  test("what is stepped through is in sight with its stepper", async ({ page }) => {
    for (const [address, start, board] of [
      [link("play", { top: [4, 0, 0, 0] }), "Solving path", ".towers"],
      [link("slide", "8 6 7/2 5 4/3 0 1"), "In the fewest moves", ".tiles"],
    ] as const) {
      await open(page, address);
      await button(page, start).tap();
      await expect(button(page, "Step forward")).toBeInViewport();
      await expect(page.locator(board)).toBeInViewport({ ratio: 0.99 });
    }
    await page.goto("#/watch");
    await page.locator(".legend").scrollIntoViewIfNeeded();
    await expect(button(page, "Step forward")).toBeInViewport();
  });

  for (const [view, ready] of [
    ["set", "161,280 solutions"],
    ["slide", "0 moves"],
    ["watch", "Inversions can overestimate"],
  ] as const) {
    test(`${view} fits`, async ({ page }) => {
      await open(page, `#/${view}`);
      await expect(page.getByText(ready)).toBeVisible();
      await expectAccessible(page);
    });
  }
});

async function tabTo(page: Page, name: string): Promise<void> {
  const focused = page.locator(":focus");
  for (let presses = 0; presses < 30; presses++) {
    await page.keyboard.press("Tab");
    const label = (await focused.getAttribute("aria-label")) ?? (await focused.innerText());
    if (label.startsWith(name)) {
      return;
    }
  }
  throw new Error(`Tab does not reach ${name}`);
}

test("the keyboard alone makes a puzzle and plays it", async ({ page }) => {
  await open(page, "#/set");
  await tabTo(page, "New puzzle");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await tabTo(page, "Start");
  await page.keyboard.press("Enter");
  await expect(button(page, "New puzzle")).toBeFocused();

  await tabTo(page, "row 1, column 1");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("1");
  await expect(page.locator(":focus")).toHaveAccessibleName("top count of column 1: 1");
  await tabTo(page, "Play it");
  await page.keyboard.press("Enter");
  await expect(button(page, "Hint")).toBeVisible();
  await page.keyboard.press("h");
  await expect(button(page, "Place 4 at r1c1")).toBeVisible();
  await tabTo(page, "Place 4 at r1c1");
  await page.keyboard.press("Enter");
  await expect(page.locator(":focus")).toHaveAccessibleName("row 1, column 1: 4");
});

test("the theme can be chosen, and lasts", async ({ page }) => {
  await open(page, "#/watch");
  const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await button(page, "Light or dark").click();
  await page.reload();
  await expect(page.locator("body")).not.toHaveCSS("background-color", colour);
});
