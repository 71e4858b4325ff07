// What the tests share: addresses, ways to find things, and checks that hold for every test.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";

export { expect };

/** Every test also fails on an error in the page, or on a request beyond the site's own files. */
export const test = base.extend({
  page: async ({ page, baseURL }, run) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) {
        faults.push(message.text());
      }
    });
    page.context().on("request", (request) => {
      if (!request.url().startsWith(String(baseURL))) {
        faults.push(`a request for ${request.url()}`);
      }
    });
    await run(page);
    expect(faults).toEqual([]);
  },
});

export function link(view: string, puzzle: string | object, settings = {}): string {
  const text = typeof puzzle === "string" ? puzzle : JSON.stringify(puzzle);
  return `#/${view}?${new URLSearchParams({ v: "1", puzzle: text, ...settings }).toString()}`;
}

/** Goes to an address, and waits until its view is there. */
export async function open(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function heading(page: Page, name: string | RegExp): Locator {
  return page.getByRole("heading", { name, exact: true });
}

export function cell(page: Page, row: number, column: number): Locator {
  return page.locator(".stage .cell", { hasText: `row ${row}, column ${column}:` });
}

export function count(page: Page, side: string, index: number): Locator {
  return page.locator(".stage .count", { hasText: new RegExp(`^${side} count of \\w+ ${index}:`) });
}

/** Checks what a screen reader says of a cell or a count, after its name. */
export async function expectPlace(place: Locator, state: string): Promise<void> {
  await expect(place).toHaveAccessibleName(new RegExp(`: ${state}$`));
}

export async function paste(page: Page, text: string): Promise<void> {
  await button(page, "Paste").click();
  await page.getByRole("dialog").getByRole("textbox").first().fill(text);
  await button(page, "Open").click();
}

/** No fault that axe knows of, in either theme, and nothing wider than the window. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  // The themes differ only in their colours.
  const checks: ["dark" | "light", axe.RunOptions][] = [
    ["dark", { runOnly: ["color-contrast"] }],
    ["light", {}],
  ];
  for (const [colorScheme, options] of checks) {
    await page.emulateMedia({ colorScheme });
    const faults = await page.evaluate(async (chosen: axe.RunOptions) => {
      const inPage = (window as unknown as { axe: typeof axe }).axe;
      const { violations } = await inPage.run({ ...chosen, resultTypes: ["violations"] });
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`);
    }, options);
    expect(faults).toEqual([]);
  }
  const overhang = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overhang).toBeLessThanOrEqual(0);
}
