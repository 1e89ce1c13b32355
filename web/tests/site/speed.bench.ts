/** The site's size, and its speed beside the program's. See docs/development/performance.md. */

import { gzipSync } from "node:zlib";
import { test } from "../fixtures";
import { engineIn } from "../site";

const ROUNDS = 7;
const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];

test.use({ serviceWorkers: "block" });

test("what is fetched before the first order", async ({ page, context, site, table }) => {
  const fetched = new Set();
  context.on("request", (request) => {
    if (request.url().startsWith("http")) fetched.add(request.url().split("?")[0]);
  });
  await page.goto(site.address());
  await page.getByRole("button", { name: "Take command" }).first().click();
  await page.getByRole("button", { name: "To the map" }).click();
  await table.choose("march");
  let [plain, packed] = [0, 0];
  for (const address of fetched) {
    const bytes = Buffer.from(await (await fetch(address)).arrayBuffer());
    plain += bytes.length;
    packed += Math.min(bytes.length, gzipSync(bytes).length);
  }
  console.log(
    `| kB in ${fetched.size} files, with gzip; without | ${packed / 1e3} | ${plain / 1e3} |`,
  );
});

/** The player idles for so many decisions. The slowest answer is one that the computer has moved in. */
const WORK = {
  "a General's bound in `quick-medium`": ["quick-medium", /^(done|hold fire|stand)/, 8],
  "a General's turn in `peninsula-1812`": ["peninsula-1812", /^(stand fast|wait)/, 20],
};

for (const [what, [subject, idle, decisions]] of Object.entries(WORK))
  test(what, async ({ page, program, site }) => {
    async function milliseconds(ask, seed) {
      const computer = { first: false, second: true };
      const opponent = { level: "general", temperament: "steady" };
      const start = { subject, seed: String(seed), own_dice: false, computer, opponent };
      const game = `/private/games/${(await ask("/private/games", start)).id}`;
      let [shown, slowest] = [await ask(game), 0];
      for (let turn = 0; turn < decisions && !shown.view.finished; turn++) {
        const commands = shown.view.choices.map(({ command }) => command);
        const action = { command: commands.find((it) => idle.test(it)) ?? commands[0] };
        const began = performance.now();
        shown = await ask(game, { revision: shown.revision, action });
        slowest = Math.max(slowest, performance.now() - began);
      }
      return slowest;
    }
    const [inBrowser, pairs] = [await engineIn(page, site), []];
    for (let seed = 0; seed < ROUNDS; seed++)
      pairs.push([await milliseconds(inBrowser, seed), await milliseconds(program.ask, seed)]);
    const [one, other] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])).toFixed());
    const ratios = pairs.map(([one, other]) => one / other);
    const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map(
      (it) => it.toFixed(2),
    );
    console.log(
      `| Milliseconds for ${what} on the site; in the program | ${one} | ${other} | ${middle} (${least} to ${most}) |`,
    );
  });
