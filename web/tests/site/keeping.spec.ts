/** A browser's storage is not a disk: it fills, is shared between tabs, and may be discarded. */

import { expect, expectAccessible, Table, test } from "../fixtures";
import { engineIn } from "../site";

async function begin(page, site) {
  await page.goto(site.address());
  const offer = page.getByRole("form", { name: "The Peninsula, 1809" });
  await offer.getByLabel("Seed").fill("1");
  await offer.getByRole("button", { name: "Take command" }).click();
  await page.getByRole("button", { name: "To the map" }).click();
}

const revision = (page) => page.locator("[data-revision]").getAttribute("data-revision");
const notice = (page) => page.getByRole("region", { name: "Where your games are kept" });

test("it asks to keep the games, and says where they are and when each was downloaded", async ({
  page,
  site,
  table,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => true;
  });
  await page.goto(site.address());
  await expect(notice(page)).toContainText("in this browser, on this device");
  await expect(notice(page)).toContainText("has not promised");
  await begin(page, site);
  const home = page.getByRole("link", { name: "Sabretache home" });
  await home.click();
  await expect(notice(page)).toContainText("It has promised");
  await expect(notice(page)).toContainText("Your game has no up-to-date copy");
  await expect(page.getByRole("listitem")).toContainText("Never downloaded");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Back up everything" }).click();
  await expect(page.getByRole("listitem")).toContainText("Downloaded today");
  await expect(notice(page)).not.toContainText("no up-to-date copy");
  await page.getByRole("link", { name: "Continue" }).click();
  await page.getByRole("button", { name: "To the map" }).click();
  // A game knows the time of its last decision only to the second.
  await page.waitForTimeout(1000);
  await table.choose("rest");
  await page.goto(site.address());
  await expect(page.getByRole("listitem")).toContainText("Downloaded today, and played since");
});

test("a download is suggested after a fight, once play has gone on a while", async ({
  page,
  program,
  site,
  table,
}) => {
  program.run("new", "peninsula", "war.sabretache", "--seed", "4", "--level", "colonel");
  program.playUntil("war.sabretache", "fight off-table");
  await page.goto(site.address());
  await page.getByLabel("Open a game").setInputFiles(`${program.folder}/war.sabretache`);
  await page.getByRole("link", { name: "Play it" }).click();
  const slips = page.getByRole("complementary", { name: "Notices" });
  async function fight() {
    await table.choose("fight off-table");
    await page.getByRole("button", { name: "Back to the map" }).click();
  }
  await fight();
  await expect(slips).toBeEmpty();
  await page.clock.setSystemTime(Date.now() + 25 * 60_000);
  await table.after(() => page.getByRole("button", { name: "Undo" }).click());
  await expect(slips).toBeEmpty();
  await fight();
  await expect(slips).toContainText("Keep a copy?");
  await expectAccessible(page);
  const downloading = page.waitForEvent("download");
  await slips.getByRole("link", { name: "Download it" }).click();
  expect((await downloading).suggestedFilename()).toMatch(/^the-peninsula.*\.sabretache$/);
  await expect(slips).toBeEmpty();
});

test("a full store refuses the decision, keeps the game, and lets it be downloaded", async ({
  page,
  context,
  site,
  table,
}) => {
  const devtools = await context.newCDPSession(page);
  const limit = (quotaSize) =>
    devtools.send("Storage.overrideQuotaForOrigin", { origin: site.origin, quotaSize });
  await begin(page, site);
  await table.choose("rest");
  await limit(1);
  // The browser trusts its last look at the quota for half a minute.
  let before = "";
  await expect(async () => {
    before = await revision(page);
    await page.getByRole("button", { name: "My own dice" }).click();
    await expect(page.getByRole("alert")).toContainText("no room left", { timeout: 2000 });
  }).toPass({ timeout: 90_000 });
  await page.reload();
  expect(await revision(page)).toBe(before);
  await page.getByRole("link", { name: "Sabretache home" }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: /^Download/ }).click();
  expect(await (await downloading).failure()).toBeNull();

  await limit(undefined);
  await page.getByRole("link", { name: "Continue" }).click();
  await table.after(() => page.getByRole("button", { name: "My own dice" }).click());
});

test("a second tab says why it waits, and takes the games over whole", async ({
  page,
  context,
  site,
  table,
}) => {
  await begin(page, site);
  await table.choose("rest");
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(second.getByRole("alert")).toContainText("open in another tab");
  await expectAccessible(second);
  await table.choose("rest");

  await second.getByRole("button", { name: "Play here instead" }).click();
  await expect(page.getByRole("alert")).toContainText("open in another tab");
  await new Table(second).choose("rest");
  expect(await revision(second)).toBe("3");
  await second.close();
  expect(await revision(page)).toBe("3");
});

test("a worker that has missed another's save cannot write over it", async ({
  page,
  context,
  site,
}) => {
  const [one, other] = [await engineIn(page, site), await engineIn(await context.newPage(), site)];
  await Promise.all([one, other].map((ask) => ask("/private/home")));
  const start = (subject) => ({
    subject,
    seed: "1",
    own_dice: false,
    computer: { first: false, second: true },
  });
  await one("/private/games", start("peninsula"));
  expect((await other("/private/games", start("khartoum"))).error).toContain("Another tab");
  const { games } = await (await engineIn(page, site))("/private/home");
  expect(games.map(({ id }) => id)).toEqual(["peninsula-1"]);
});

test("a private window is warned, and one with no storage is told why it cannot play", async ({
  page,
  context,
  site,
}) => {
  // As in Safari's and Firefox's.
  await page.addInitScript(() => {
    navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));
  });
  await page.goto(site.address());
  await expect(notice(page)).toContainText("seems to be a private window");

  await page.evaluate(async () => (await navigator.serviceWorker.ready).unregister());
  await page.close();
  await context.route("**/worker-*.js", async (route) => {
    const script = await (await route.fetch()).text();
    const refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };";
    await route.fulfill({ contentType: "text/javascript", body: refusal + script });
  });
  const other = await context.newPage();
  await other.goto(site.address());
  await expect(other.getByRole("alert")).toContainText("will not let Sabretache keep games");
});
