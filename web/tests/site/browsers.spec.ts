/** Firefox and WebKit as Debian has them. Playwright drives only builds of its own, so this uses WebDriver. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, test } from "../fixtures";

const BROWSERS = {
  Firefox: { driver: ["geckodriver"], wanted: { "moz:firefoxOptions": { args: ["-headless"] } } },
  WebKit: { driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], wanted: {} },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function drive({ driver: [program, ...words], wanted }, use) {
  const port = await freePort();
  const driver = spawn(program, [...words, `--port=${port}`], { detached: true, stdio: "ignore" });
  async function call(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    await expect(() => call("/status")).toPass({ timeout: 30_000 });
    const capabilities = { alwaysMatch: { ...wanted, timeouts: { implicit: 30_000 } } };
    const { sessionId } = await call("/session", { capabilities });
    const session = (path, ...rest) => call(`/session/${sessionId}${path}`, ...rest);
    await use(session).finally(() => session("", undefined, "DELETE"));
  } finally {
    process.kill(-driver.pid);
  }
}

for (const [name, browser] of Object.entries(BROWSERS))
  for (const edition of ["site", "program"])
    test(`a whole campaign is played on the ${edition} in ${name}`, ({ site, program }, results) =>
      drive(browser, async (session) => {
        const run = (script, ...args) =>
          session("/execute/sync", { script: `return (${script})(...arguments)`, args });
        const text = (selector) =>
          run((it) => document.querySelector(it)?.textContent ?? "", selector);
        const shows = (selector, words) =>
          expect.poll(() => text(selector), { timeout: 60_000 }).toMatch(words);
        const find = async (value) => {
          const using = value.startsWith("/") ? "xpath" : "css selector";
          return `/element/${Object.values(await session("/element", { using, value }))[0]}`;
        };
        const click = async (selector) => session(`${await find(selector)}/click`, {});
        const press = (label) =>
          click(`//*[self::button or self::a][normalize-space()="${label}"]`);
        const picture = async (title) =>
          writeFileSync(results.outputPath(`${title}.png`), await session("/screenshot"), "base64");
        const game = () =>
          run(() => {
            const { dataset, ariaBusy } = document.querySelector("[data-revision]") ?? {};
            const buttons = [...document.querySelectorAll(".decision [data-command]")];
            const commands = buttons.map((button) => button.dataset.command);
            return { revision: Number(dataset?.revision), isBusy: ariaBusy === "true", commands };
          });

        await session("/window/rect", { width: 1280, height: 900 });
        await session("/url", { url: edition === "site" ? site.address() : program.address });
        await session(`${await find('[aria-label^="Khartoum"] [name=seed]')}/value`, {
          text: "1884",
        });
        await click('[aria-label^="Khartoum"] [type=submit]');
        await press("To the map");
        let fights = 0;
        for (let now = await game(); now.commands.length > 0; now = await game()) {
          const row = (command) => Number(command.match(/^move [A-Z]+(\d+)/)?.[1] ?? 0);
          const [first] = now.commands;
          const command = first.startsWith("move")
            ? now.commands.sort((a, b) => row(b) - row(a))[0]
            : first;
          await click(`.decision [data-command="${command}"]`);
          const hasMoved = ({ revision, isBusy }) => revision > now.revision && !isBusy;
          await expect.poll(() => game().then(hasMoved), { intervals: [30] }).toBe(true);
          if (command !== "fight off-table") continue;
          await press("Back to the map");
          if (fights++ > 0) continue;
          await picture("map");
          await session("/refresh", {});
          await expect.poll(async () => (await game()).revision).toBe(now.revision + 1);
        }
        expect(fights).toBeGreaterThan(0);
        await shows(".decision h2", /Victory|Defeat/);
        await press("The war diary");
        await shows("main", /Khartoum/);
        await picture("diary");

        await click(".brand");
        await shows(".games", /Won on|Lost on/);
        await expect
          .poll(() => run(() => document.querySelector(".vignette img")?.naturalWidth))
          .toBeGreaterThan(0);
        await picture("home");
        await press("The lab");
        const games = await find("[type=number]");
        await session(`${games}/value`, { text: "00" });
        await press("Play them");
        await expect
          .poll(() => run(() => document.querySelector("progress")?.value ?? 0))
          .toBeGreaterThan(0);
        await press("Stop");
        await shows('[aria-label="Findings"]', /Where the time went/);
      }));
