// Links and storage.

import { readFileSync } from "node:fs";
import { button, cell, count, expect, expectPlace, heading, link, open, test } from "./page";

const PUZZLE = { top: [2, 0, 1, 0], left: [0, 3, 0, 0] };

test("a game survives a reload, with its undo", async ({ page }) => {
  await open(page, link("play", PUZZLE));
  await page.keyboard.press("3");
  await page.reload();
  await expectPlace(cell(page, 1, 1), "3");
  await button(page, "Undo").click();
  await expectPlace(cell(page, 1, 1), "empty");
});

test("two tabs keep two games", async ({ page, context }) => {
  await open(page, link("play", PUZZLE));
  await page.keyboard.press("3");
  const other = await context.newPage();
  await open(other, link("play", { n: 6 }));
  await other.keyboard.press("6");
  await page.reload();
  await expectPlace(cell(page, 1, 1), "3");
});

test("a link carries the puzzle to another browser, and not the game", async ({
  page,
  browser,
}) => {
  await open(page, link("set", { n: 4, where: ["r1c1 + r1c2 = 5 /\\ true"] }));
  await count(page, "left", 2).click();
  await page.keyboard.press("3");
  await page.getByRole("link", { name: "Play it" }).click();
  await expect(heading(page, "How to play")).toBeVisible();
  await page.keyboard.press("1");

  const other = await browser.newPage();
  await open(other, page.url());
  await expectPlace(count(other, "left", 2), "3");
  await expectPlace(cell(other, 1, 1), "empty");
  await expect(other.getByText("r1c1 + r1c2 = 5 /\\ true")).toBeVisible();
  await other.close();
});

test("a link to a puzzle that was begun goes on with it", async ({ page }) => {
  await open(page, link("play", PUZZLE));
  await page.keyboard.press("3");
  await page.goto(link("play", { n: 6 }));
  await expect(page.getByText("6×6")).toBeVisible();
  await page.goto(link("play", PUZZLE));
  await expectPlace(cell(page, 1, 1), "3");
});

test("a bad link says why, and loses nothing", async ({ page }) => {
  await open(page, link("play", { top: [9, 0, 0] }));
  await expect(page.getByRole("alert")).toContainText("top count 9");
  expect(page.url()).toContain("9");

  await page.goto(link("play", PUZZLE));
  await expect(page.getByText("4×4")).toBeVisible();
  await page.keyboard.press("3");
  await page.goto("#/play?v=2&puzzle=4");
  await expect(page.getByRole("alert")).toContainText("later version");
  await expectPlace(cell(page, 1, 1), "3");
});

test("text from a link stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  await open(page, link("set", { n: 3, title: markup }));
  await expect(heading(page, markup)).toBeVisible();
  await page.goto(link("set", `where: ${markup}\ntop: 1 0 0`));
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

test("damaged storage stops no view", async ({ page }) => {
  const grid = { n: 3, top: [0], bottom: [], left: [], right: [], grid: [[1]] };
  const start = { width: 2, height: 2, tiles: [1, 2, 3, 0], goal: "blank-last" };
  const timeline = (present: object): string => JSON.stringify({ past: [], present, future: [] });
  const stored = {
    play: '{"past":[',
    set: timeline(grid),
    slide: timeline({ start, goal: [1, 2, 3, 0], moves: "UUU" }),
    watch: "null",
  };
  await page.addInitScript((values) => {
    for (const [view, value] of Object.entries(values)) {
      localStorage.setItem(`ziggusat/1/${view}`, value);
    }
  }, stored);
  for (const [view, size] of Object.entries({ play: 5, set: 5, slide: 4, watch: 3 })) {
    await page.goto(`#/${view}`);
    await expect(page.locator("hgroup")).toContainText(`${size}×${size}`);
  }
});

test("blocked storage stops nothing, and is mentioned", async ({ page }) => {
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get: () => {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  await open(page, link("play", PUZZLE));
  await page.keyboard.press("3");
  await expectPlace(cell(page, 1, 1), "3");
  await expect(page.getByText("This browser keeps nothing")).toBeVisible();
});

test("an engine that cannot be loaded is reported, and tried again", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("#/play");
  await expect(page.getByRole("alert")).toContainText("404");
  await page.unrouteAll();
  await page.getByRole("link", { name: "Set Towers" }).click();
  await expect(heading(page, "161,280 solutions")).toBeVisible();
});

// The file holds what a browser had stored under version 1. Add others beside it; never change it.
test("storage and links of version 1 open whole", async ({ page }) => {
  const { storage, links } = JSON.parse(
    readFileSync(new URL("stored/version-1.json", import.meta.url), "utf8"),
  ) as Record<"storage" | "links", Record<string, string>>;
  await page.addInitScript((values) => {
    for (const [key, value] of Object.entries(values)) {
      localStorage.setItem(key, value);
    }
  }, storage);

  for (const addresses of [{}, links] as Record<string, string | undefined>[]) {
    await open(page, addresses.play ?? "#/play");
    await expectPlace(cell(page, 1, 1), "park");
    await expectPlace(cell(page, 1, 2), "empty, may be 1 3");
    await page.goto(addresses.set ?? "#/set");
    await expect(page.getByText("4×4 · sums · boxes · 1 extra rule")).toBeVisible();
    await page.goto(addresses.slide ?? "#/slide");
    await expect(page.getByRole("application")).toHaveAccessibleDescription("4 1 3; 2 blank 5");
    await page.goto(addresses.watch ?? "#/watch");
    await expect(heading(page, "IDA* · Linear conflict")).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});
