import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, cell, count, expect, expectAccessible, expectPlace } from "./page";
import { heading, link, open, test } from "./page";

const PUZZLE = "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2";

/** On a busy machine a count may outlast the seconds that it gets unasked. */
async function countToTheEnd(page: Page): Promise<void> {
  await page.addLocatorHandler(button(page, "Count them all"), (more) => more.click(), {
    noWaitAfter: true,
  });
}

test("an empty grid has as many solutions as there are Latin squares", async ({ page }) => {
  await open(page, "#/set");
  await expect(heading(page, "161,280 solutions")).toBeVisible();
  await expectAccessible(page);
  await countToTheEnd(page);
  await page.goto(link("set", { n: 8 }));
  await expect(heading(page, "108,776,032,459,082,956,800 solutions")).toBeVisible();
  await page.goto(link("set", { n: 11 }));
  await expect(heading(page, "More than 10³⁸ solutions")).toBeVisible();
});

test("counts that the vector search finds are the published numbers", async ({ page }) => {
  // Of the 720 orders of six towers, 274 show two: a Stirling number of the first kind. Each order
  // starts as many of the 812,851,200 Latin squares as any other.
  await open(page, link("set", { top: [2, 0, 0, 0, 0, 0] }));
  await countToTheEnd(page);
  const solutions = ((812_851_200 / 720) * 274).toLocaleString("en");
  await expect(heading(page, `${solutions} solutions`)).toBeVisible();
});

for (const engine of ["native", "sat"]) {
  test(`each change shows the count and the candidates, by ${engine}`, async ({ page }) => {
    await open(page, link("set", { n: 4 }));
    await page.getByLabel("Engine").selectOption(engine);
    await expect(heading(page, "576 solutions")).toBeVisible();
    await count(page, "top", 1).click();
    await page.keyboard.press("4");
    await expect(heading(page, "24 solutions")).toBeVisible();
    await expectPlace(cell(page, 3, 1), "3");
    await expectPlace(cell(page, 1, 2), "empty, may be 2 3 4");
    await expectPlace(count(page, "bottom", 1), "1");
    await expect(page.locator(".keypad .unlikely")).toHaveCount(0);
    await cell(page, 1, 2).click();
    await expect(page.locator(".keypad .unlikely")).toHaveText(["1"]);
  });
}

test("conflicting clues and rules are named, and no others", async ({ page }) => {
  const where = ["r1c1 > r2c1", "r4c4 > 1"];
  await open(page, link("set", { top: [4, 0, 0, 2], where }));
  await expect(heading(page, "No solution")).toBeVisible();
  const parts = page.locator(".findings li");
  await expect(parts).toHaveText(["4 as the top count of column 1", "r1c1 > r2c1"]);
  await expectPlace(count(page, "top", 1), "4, in conflict");
  await expectPlace(count(page, "top", 4), "2");
  await expectAccessible(page);
});

test("a unique puzzle has a grade, and its spare clues can go", async ({ page }) => {
  await open(page, link("set", PUZZLE));
  await expect(heading(page, "One solution")).toBeVisible();
  await expect(page.getByText("Level: easy")).toBeVisible();
  await expectPlace(count(page, "top", 1), "2, not needed");
  await expectAccessible(page);
  await button(page, "Remove spare clues").click();
  await expect(page.getByText("Every clue is needed.")).toBeVisible();
});

test("the suggested clue leaves one solution when it says so", async ({ page }) => {
  await open(page, link("set", { n: 2 }));
  await expect(page.getByText(/would leave one/)).toBeVisible();
  await button(page, "Add that clue").click();
  await expect(heading(page, "One solution")).toBeVisible();
});

test("a rule is added, refused in place, changed and removed", async ({ page }) => {
  await open(page, link("set", { n: 4 }));
  await page.getByLabel("New rule").fill("r1c1 < tpo[1]");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("did you mean `top`?");
  await expect(page.getByRole("alert")).toContainText(/^line 1, column 8: /);
  await expect(page.getByLabel("New rule")).toHaveValue("r1c1 < tpo[1]");
  await expectAccessible(page);

  await page.getByLabel("New rule").fill("r1c1 < r1c2");
  await button(page, "Add").click();
  await expect(heading(page, "288 solutions")).toBeVisible();
  await button(page, "Edit r1c1 < r1c2").click();
  await expect(page.getByLabel("Changed rule")).toBeFocused();
  await page.getByLabel("Changed rule").fill("r1c1 = 1");
  await button(page, "Save").click();
  await expect(heading(page, "144 solutions")).toBeVisible();
  await button(page, "Remove r1c1 = 1").click();
  await expect(heading(page, "576 solutions")).toBeVisible();
});

test("an ambiguous puzzle is found at 4×4, and there is none at 3×3", async ({ page }) => {
  await open(page, link("set", { n: 3 }));
  await button(page, "Find an ambiguous puzzle").click();
  await expect(page.getByText(/There is none/)).toBeVisible();
  await page.keyboard.press("Escape");

  await page.goto(link("set", { n: 4 }));
  await expect(heading(page, "576 solutions")).toBeVisible();
  await button(page, "Find an ambiguous puzzle").click();
  await expect(page.getByRole("table", { name: "Solution 2" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Use these counts").click();
  await expect(heading(page, /^\d solutions$/)).toBeVisible();
  await expect(page.locator(".count.given")).toHaveCount(16);
});

test("each format is exported, and one that cannot hold the puzzle says so", async ({ page }) => {
  await open(page, link("set", PUZZLE));
  await button(page, "Export").click();
  const file = page.getByRole("dialog").getByRole("textbox");
  for (const [format, text] of [
    ["text", /^ +2 3 2 1 4$/m],
    ["tatham", PUZZLE],
    ["puzzlink", /\/p\?skyscrapers\/5\/5\/23214313324125224212$/],
    ["dimacs", /^p cnf \d+ \d+$/m],
    ["smtlib", /\(assert /],
  ] as const) {
    await page.getByLabel("Format").selectOption(format);
    await expect(file).toHaveValue(text);
  }
  await expectAccessible(page);

  await page.getByLabel("Format").selectOption("pdf");
  await expect(file).toBeHidden();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download").click(),
  ]);
  expect(download.suggestedFilename()).toBe("towers.pdf");
  expect(readFileSync(await download.path(), "latin1")).toMatch(/^%PDF-.*%%EOF\s*$/s);

  await page.keyboard.press("Escape");
  await page.goto(link("set", { n: 4, sums: true }));
  await button(page, "Export").click();
  await page.getByLabel("Format").selectOption("tatham");
  await expect(page.getByRole("alert")).toContainText("sums");
});

test("a printer gets the puzzle's picture alone, even just after a change", async ({ page }) => {
  await open(page, link("set", PUZZLE));
  await page.evaluate(() => {
    window.print = () =>
      (document.title = `${document.querySelectorAll(".printout").length} drawn`);
  });
  await page.keyboard.press("2");
  await button(page, "Print").dispatchEvent("click");
  await expect(page).toHaveTitle("1 drawn");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("img", { name: "The puzzle" })).toBeVisible();
  await expect(page.getByRole("grid")).toBeHidden();
});

test("a count that is out of reach gives a bound, and can be stopped", async ({ page }) => {
  await open(page, link("set", { top: [3, 2, 4, 3, 1, 2, 5, 3, 2] }));
  await expect(heading(page, /^At least [\d,]+ solutions$/)).toBeVisible();
  await button(page, "Count them all").click();
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await button(page, "Analyse again").click();
  await expect(page.getByText("Stopped.")).toBeHidden();
  await expect(heading(page, /solutions$/)).toBeVisible();
});

test("a set puzzle can be played, with its rules", async ({ page }) => {
  await open(page, link("set", { n: 2, where: ["r1c1 < r1c2"] }));
  await page.getByRole("link", { name: "Play it" }).click();
  await expect(heading(page, "How to play")).toBeVisible();
  await expect(button(page, "Solving path")).toBeHidden();
  await page.keyboard.press("2");
  await button(page, "Check").click();
  await expect(heading(page, "Something is wrong")).toBeVisible();
});
