/** The site and the program are one engine, with one kind of file. */

import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../fixtures";
import { engineIn } from "../site";

const GAMES = {
  "upper-egypt": 150,
  salamanca: 120,
  "hundred-days": 60,
  "peninsula-1812": 60,
  "quick-medium": 120,
  albuera: 80,
};

for (const [subject, decisions] of Object.entries(GAMES))
  test(`the same seed and orders give the same ${subject}`, async ({ page, program, site }) => {
    const hosts = [await engineIn(page, site), program.ask];
    async function onBoth(address, body) {
      const [inBrowser, native] = await Promise.all(hosts.map((ask) => ask(address, body)));
      expect(native.error).toBeUndefined();
      expect(JSON.stringify(inBrowser, null, 1)).toBe(JSON.stringify(native, null, 1));
      return native;
    }
    const isSecond = subject === "hundred-days";
    const computer = { first: isSecond, second: !isSecond };
    const { id } = await onBoth("/private/games", {
      subject,
      seed: "1809",
      own_dice: false,
      computer,
    });
    const game = `/private/games/${id}`;
    let shown = await onBoth(game);
    for (let turn = 0; turn < decisions && !shown.view.finished; turn++) {
      const commands = shown.view.choices.map(({ command }) => command);
      const sensible = commands.filter(
        (it) => !/^(concede|skip|stand fast|withdraw|split|fight table)/.test(it),
      );
      const command =
        (turn % 3 === 0 && commands.find((it) => /^(done|march|fight screen)$/.test(it))) ||
        sensible[(turn * 7919) % sensible.length];
      shown = await onBoth(game, { revision: shown.revision, action: { command } });
    }
    expect(shown.revision).toBeGreaterThan(20);
    await onBoth(`${game}/records`);
  });

test("each kept game opens on the site, and its download opens in the program", async ({
  page,
  program,
  site,
}) => {
  const formats = readdirSync("../tests/fixtures").filter((name) => name.startsWith("format-"));
  const games = formats.flatMap((format) =>
    readdirSync(`../tests/fixtures/${format}`)
      .filter((name) => name.endsWith(".sabretache"))
      .map((name) => `../tests/fixtures/${format}/${name}`),
  );
  expect(games.length).toBeGreaterThan(10);
  await page.goto(site.address());
  for (const [number, game] of games.entries()) {
    await page.getByLabel("Open a game").setInputFiles(game);
    const link = page.getByRole("link", { name: "Play it" });
    const id = (await link.getAttribute("href")).split("/").pop();
    await link.click();
    await expect(page.locator("[data-revision], .seal")).toBeVisible();
    await page.goBack();
    const downloading = page.waitForEvent("download");
    await page.locator(`a[href*="/${id}/download"]`).click();
    await (await downloading).saveAs(join(program.folder, `theirs-${number}`));
    copyFileSync(game, join(program.folder, `ours-${number}`));
    const [theirs, ours] = ["theirs", "ours"].map((it) =>
      program.run("show", `${it}-${number}`, "--history"),
    );
    expect(theirs, game).toEqual(ours);
  }
});
