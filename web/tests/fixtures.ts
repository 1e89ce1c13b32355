import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { mirror, StaticHost } from "./site";

const BINARY = resolve(
  process.env.CARGO_TARGET_DIR ?? "../target",
  process.env.PROFILE ?? "debug",
  "sabretache",
);

/** The real program, with a games folder of its own. */
class Program {
  folder = mkdtempSync(join(tmpdir(), "sabretache-"));
  address = "";
  process;

  /** After the first time, it starts on the same port. */
  async start(...flags) {
    const port = this.address ? new URL(this.address).port : "0";
    this.process = spawn(BINARY, [
      "serve",
      "--no-open",
      "--json",
      "--port",
      port,
      "--games",
      this.folder,
      ...flags,
    ]);
    const [line] = await once(createInterface(this.process.stdout), "line");
    this.address = JSON.parse(line).address;
  }

  /** A request, as a page would make it. */
  ask = async (address, body) => {
    const headers = { "content-type": "application/json" };
    const post = { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(new URL(address, this.address), body ? post : {})).json();
  };

  /** With no warning, as a power cut would. */
  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  /** Lets the computer play until a command is among the choices. */
  playUntil(game, wanted) {
    return this.playWhile(
      game,
      ({ choices }) => !choices.some(({ command }) => command === wanted),
    );
  }

  playWhile(game, test) {
    let shown = this.run("show", game);
    while (test(shown)) {
      expect(shown.finished, "the game ended first").toBe(false);
      shown = this.run("autoplay", game, "--steps", "1");
    }
    return shown;
  }

  /** Runs a command in the games folder. */
  run(...words) {
    return JSON.parse(execFileSync(BINARY, [...words, "--json"], { cwd: this.folder }).toString());
  }
}

/** A game's page, handled as a player handles it. */
export class Table {
  constructor(readonly page) {}

  get bar() {
    return this.page.getByRole("region", { name: "Your decision" });
  }

  commands() {
    return this.bar
      .locator("[data-command]")
      .evaluateAll((all) => all.map((b) => b.dataset.command));
  }

  /** Does something, and waits until the game has moved on. */
  async after(action) {
    const game = this.page.locator("[data-revision]");
    const revision = await game.getAttribute("data-revision");
    await action();
    await expect(game).not.toHaveAttribute("data-revision", revision);
    await expect(game).toHaveAttribute("aria-busy", "false");
  }

  async choose(...commands) {
    for (const command of commands) {
      await this.after(() => this.bar.locator(`[data-command="${command}"]`).click());
    }
  }

  /** Rests or waits, or takes the last way out of a dilemma. */
  async idle() {
    const commands = await this.commands();
    await this.choose(["rest", "wait"].find((it) => commands.includes(it)) ?? commands.at(-1));
  }

  /** The point on the screen of a square's middle, given its reference. */
  square(reference) {
    const [, letters, row] = reference.match(/([A-Z]+)(\d+)/);
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    return this.point(column * 40 - 20, Number(row) * 40 - 20);
  }

  /** The point on the screen of one on the sheet. */
  point(x, y) {
    return this.page.locator(".overlay").evaluate(
      (svg, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
      },
      [x, y],
    );
  }

  async pick(reference) {
    await this.page.mouse.click(...(await this.square(reference)));
  }
}

export const test = base.extend({
  /** Whether the pages are the static site's, with the program only at the command line. */
  onSite: [false, { option: true }],
  program: async ({ onSite }, use) => {
    const program = new Program();
    if (!onSite) await program.start();
    await use(program);
    await program.kill();
    rmSync(program.folder, { recursive: true });
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to find dependencies
  site: async ({}, use) => {
    const site = await new StaticHost().start();
    await use(site);
    site.stop();
  },
  baseURL: async ({ program }, use) => use(program.address || undefined),
  page: async ({ page, onSite, site, program }, use) => {
    if (onSite) await mirror(page, site, program.folder);
    await use(page);
  },
  table: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await use(new Table(page));
    expect(faults).toEqual([]);
  },
});

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).exclude(".ground svg").analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

export { expect };
