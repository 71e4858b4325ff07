// The benchmark that `web/bench` runs. It prints figures, and fails only if an answer is wrong.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test, type Page } from "@playwright/test";
import type { Job, Reply, Request } from "../src/engine/protocol";
import { link, open } from "./page";

const DIST = join(import.meta.dirname, "../dist");
const cache = mkdtempSync(join(tmpdir(), "ziggusat-bench-"));
test.afterAll(() => {
  rmSync(cache, { recursive: true });
});

interface Answer {
  status: string;
  seconds: number;
  length?: number;
  count_text?: string;
  candidates?: unknown;
}

function native(command: string, input = ""): string {
  const program = process.env.ZIGGUSAT ?? "ziggusat";
  return execFileSync(program, [...command.split(" "), "--json", "-j1"], {
    input,
    encoding: "utf8",
    env: { ...process.env, ZIGGUSAT_CACHE: cache },
    maxBuffer: 1 << 30,
  });
}

function records<R>(lines: string): R[] {
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as R);
}

function spread(milliseconds: number[]): string {
  const sorted = milliseconds.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1] ?? 0} ms, longest ${sorted.at(-1) ?? 0} ms`;
}

/** Puzzles with only every `keep`-th count, as on a setter's desk. */
function halfSet(size: number, count: number, keep: number): object[] {
  const puzzles = native(`towers generate --size ${size} --level easy --count ${count} --seed 1`);
  return records<Record<string, number[]>>(puzzles).map((puzzle) => {
    const sides = ["top", "bottom", "left", "right"].map((side, turn): [string, unknown] => [
      side,
      puzzle[side]?.map((value, index) => ((index + turn) % keep === 0 ? value : 0)),
    ]);
    return Object.fromEntries(sides);
  });
}

function jsonLines(objects: object[]): string {
  return objects.map((object) => JSON.stringify(object)).join("\n");
}

test("size", () => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true });
  let bytes = 0;
  for (const file of files.filter((entry) => entry.isFile())) {
    bytes += gzipSync(readFileSync(join(file.parentPath, file.name))).length;
  }
  console.log(`the site under gzip: ${(bytes / 1e6).toFixed(2)} MB`);
});

/** From a key that changes a clue to the last candidate on the screen. */
async function timeCandidates(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const shown = (): boolean =>
      [...document.querySelectorAll(".spoken")].every((it) => !it.textContent.endsWith("empty"));
    const start = performance.now();
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "Delete" }));
    do {
      await new Promise(requestAnimationFrame);
    } while (!shown());
    return performance.now() - start;
  });
}

test("candidates of a 7×7", async ({ page }) => {
  for (const [keep, clues] of [
    [4, "a quarter"],
    [2, "half"],
    [1, "all"],
  ] as const) {
    const times = [];
    for (const puzzle of halfSet(7, 15, keep)) {
      // The change that is timed is the erasing of a given, which leaves the counts alone.
      const grid = Array.from({ length: 7 }, (_, row) => [row === 0 ? 1 : 0, 0, 0, 0, 0, 0, 0]);
      await open(page, link("set", { ...puzzle, grid }));
      await expect(page.getByRole("gridcell", { name: "row 1, column 1: 1" })).toBeVisible();
      await expect(page.locator(".findings h2")).toBeVisible();
      await page.waitForTimeout(300);
      times.push(await timeCandidates(page));
    }
    console.log(`candidates of a 7×7 with ${clues} of its counts: ${spread(times)}`);
  }
});

test("a 15-puzzle from a cold start", async ({ playwright, launchOptions, baseURL }) => {
  const times = [];
  for (const board of records<object>(native("npuzzle generate --size 4x4 --count 15 --seed 1"))) {
    const browser = await playwright.chromium.launch(launchOptions);
    const page = await browser.newPage({ baseURL });
    await page.goto(link("slide", board), { waitUntil: "commit" });
    const time = await page.evaluate(async () => {
      async function element(selector: string, text: string): Promise<HTMLElement> {
        for (;;) {
          const all = [...document.querySelectorAll<HTMLElement>(selector)];
          const found = all.find((each) => each.textContent.includes(text));
          if (found) {
            return found;
          }
          await new Promise((resolve) => setTimeout(resolve, 5));
        }
      }
      (await element("button", "In the fewest moves")).click();
      await element("p", "No solution is shorter");
      return performance.now();
    });
    times.push(time);
    await browser.close();
  }
  console.log(`a 15-puzzle, from opening its link in a new browser: ${spread(times)}`);
});

/** The records of a request, from the site's own worker. It runs twice, as the native one does. */
async function inWorker(page: Page, request: Request): Promise<Answer[]> {
  const assets = readdirSync(join(DIST, "assets")).map((name) => `assets/${name}`);
  const script = assets.find((name) => name.includes("worker")) ?? "";
  const engine = assets.find((name) => name.endsWith(".wasm")) ?? "";
  return page.evaluate(
    async ({ script, engine, request }) => {
      const module = await WebAssembly.compileStreaming(fetch(engine));
      const worker = new Worker(script, { type: "module" });
      const run = (): Promise<unknown[]> =>
        new Promise((resolve) => {
          worker.onmessage = ({ data }: MessageEvent<Reply>) => {
            if (data.kind !== "progress") {
              resolve(data.kind === "finished" ? data.records : []);
            }
          };
          worker.postMessage({ module, request, limits: {} } satisfies Job);
        });
      await run();
      const answers = await run();
      worker.terminate();
      return answers as Answer[];
    },
    { script, engine, request },
  );
}

test("the engine beside the native one", async ({ page }) => {
  await open(page, "#/watch");
  const hard = native("towers generate --size 9 --level unreasonable --count 30 --seed 1");
  const fifteen = native("npuzzle generate --size 4x4 --count 40 --seed 2");
  const eight = native("npuzzle generate --size 3x3 --count 100 --seed 3");
  const tasks: [string, Request["puzzle"], string, Record<string, string>, string][] = [
    ["Prove 30 hard 9×9 unique", "towers", "unique", { engine: "native" }, hard],
    ["The same by SAT", "towers", "unique", { engine: "sat" }, hard],
    ["Candidates of 50 7×7", "towers", "candidates", {}, jsonLines(halfSet(7, 50, 2))],
    ["Count 20 6×6", "towers", "count", {}, jsonLines(halfSet(6, 20, 3))],
    ["Solve 40 15-puzzles", "npuzzle", "solve", {}, fifteen],
    ["A* on 100 8-puzzles", "npuzzle", "solve", { engine: "astar", heuristic: "misplaced" }, eight],
  ];

  const seconds = (answers: Answer[]): number => answers.reduce((sum, a) => sum + a.seconds, 0);
  const gist = (answer: Answer): unknown[] => [
    answer.status,
    answer.length,
    answer.count_text,
    answer.candidates,
  ];
  console.log("| task | native | page | ratio |\n|---|---:|---:|---:|");
  for (const [name, puzzle, command, options, input] of tasks) {
    const flags = Object.entries(options).map(([flag, value]) => ` --${flag} ${value}`);
    const line = `${puzzle} ${command}${flags.join("")}`;
    native(line, input);
    const expected = records<Answer>(native(line, input));
    const answers = await inWorker(page, { puzzle, command, input, ...options });
    expect(answers.map(gist)).toEqual(expected.map(gist));
    const [here, there] = [seconds(answers), seconds(expected)];
    const times = `${(there * 1000).toFixed(0)} ms | ${(here * 1000).toFixed(0)} ms`;
    console.log(`| ${name} | ${times} | ${(here / there).toFixed(1)} |`);
  }
});
