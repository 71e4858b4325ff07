import type { Page } from "@playwright/test";
import { button, expect, expectAccessible, link, open, paste, test } from "./page";

/** Nilsson's example, which A* with misplaced tiles solves in 5 moves after 6 expansions. */
const TEXTBOOK = { tiles: [2, 8, 3, 1, 6, 4, 7, 0, 5], goal: "snail" };
const MISPLACED = { heuristic: "misplaced" };

test("A* goes a step at a time, with its frontier in order", async ({ page }) => {
  await open(page, link("watch", TEXTBOOK, MISPLACED));
  await expect(page.getByText("with g 0, h 4 and f 4 adds 3 boards")).toBeVisible();
  await expect(page.locator(".frontier b")).toHaveText(["f 4", "f 6", "f 6"]);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".frontier b")).toHaveText(["f 5", "f 5", "f 6", "f 6", "f 6"]);
  await expect(page.getByRole("img", { name: "A tree of 7 boards" })).toBeVisible();
  await button(page, "To the end").click();
  await expect(page.getByText("after 6 expansions: 5 moves, which is the fewest")).toBeVisible();
  await expect(page.locator(".tree .solution")).toHaveCount(6);
  await expect(page.getByRole("row", { name: "Misplaced tiles 4 5 6" })).toBeVisible();
  await expectAccessible(page);
});

/** The size of the frontier in each `expanded` record that the engine gives the page from now on. */
async function recordFrontiers(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...parameters: ConstructorParameters<typeof Worker>) {
        super(...parameters);
        this.addEventListener("message", (event: MessageEvent<{ records?: object[] }>) => {
          const records = event.data.records ?? [];
          const sizes = records.flatMap((record) =>
            "frontier" in record ? [record.frontier] : [],
          );
          if (sizes.length > 0) {
            document.body.dataset.frontiers = sizes.join();
          }
        });
      }
    };
  });
}

for (const search of ["astar", "idastar", "weighted", "greedy", "bfs", "astar-path"]) {
  test(`the frontier that is drawn for ${search} is as large as the engine's`, async ({ page }) => {
    await recordFrontiers(page);
    await open(page, link("watch", "4 1 3/8 0 5/2 7 6", { search, heuristic: "inversions" }));
    await expect(button(page, "Step forward")).toBeVisible();
    const [drawn, sizes] = await page.evaluate(async () => {
      const sizes = document.body.dataset.frontiers?.split(",").map(Number).slice(0, 40) ?? [];
      const drawn = [];
      while (drawn.length < sizes.length) {
        drawn.push(document.querySelectorAll(".tree .waiting").length);
        document.querySelector<HTMLElement>('[aria-label="Step forward"]')?.click();
        await new Promise((resolve) => setTimeout(resolve));
      }
      return [drawn, sizes];
    });
    expect(sizes.length).toBeGreaterThan(9);
    expect(drawn).toEqual(sizes);
  });
}

test("two heuristics step side by side", async ({ page }) => {
  await open(page, link("watch", TEXTBOOK, MISPLACED));
  await page.getByLabel("Side by side with").selectOption("manhattan");
  const manhattan = page.getByRole("region", { name: "A* · Manhattan distance" });
  await expect(manhattan).toContainText("with g 0, h 5 and f 5");
  await button(page, "To the end").click();
  await expect(manhattan).toContainText("after 5 expansions");
  await page.reload();
  await expect(manhattan).toBeVisible();
  await expectAccessible(page);
});

test("a long search is cut short, and a solved board needs none", async ({ page }) => {
  await open(page, link("watch", "8 6 7/2 5 4/3 0 1", { search: "bfs" }));
  await button(page, "To the end").click();
  await expect(page.getByText("The search goes on, but no more is drawn.")).toBeVisible();
  await paste(page, "1 2/3 0");
  await expect(page.getByText("after 0 expansions: 0 moves")).toBeVisible();
});

test("a board that is large or cannot be solved is refused in words", async ({ page }) => {
  await open(page, "#/watch");
  await paste(page, JSON.stringify({ width: 6, height: 6, scramble: "D" }));
  await expect(page.getByRole("alert")).toContainText("up to 5×5");
  await page.keyboard.press("Escape");
  await paste(page, "2 1/3 0");
  await expect(page.getByRole("alert")).toContainText("cannot reach its goal");
});
