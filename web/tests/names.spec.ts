import { expect, test } from "./fixtures";

const GAME = "war.sabretache";

/** The names of places whose letters lie under a counter or a tag, and how many there are in all. */
function covered(page, covers) {
  return page.evaluate((covers) => {
    const names = [...document.querySelectorAll(".place-name")];
    const maps = new Set(names.map((name) => name.closest("svg")));
    const boxesOn = (map) =>
      [...map.querySelectorAll(covers)].map((cover) => cover.getBoundingClientRect());
    const boxes = new Map([...maps].map((map) => [map, boxesOn(map)]));
    const isCovered = (name) => {
      const box = name.getBoundingClientRect();
      // A line's box has blank room above and below its letters.
      const [top, bottom] = [box.top + box.height / 5, box.bottom - box.height / 5];
      return boxes
        .get(name.closest("svg"))
        .some(
          (it) => it.left < box.right && it.right > box.left && it.top < bottom && it.bottom > top,
        );
    };
    return { all: names.length, hidden: names.filter(isCovered).map((it) => it.textContent) };
  }, covers);
}

for (const campaign of [
  "khartoum",
  "salamanca",
  "upper-egypt",
  "peninsula",
  "hundred-days",
  "peninsula-1812",
]) {
  test(`no name is hidden in ${campaign}, on the screen or in its diary`, async ({
    page,
    program,
  }, results) => {
    let shown = program.run("new", campaign, GAME, "--seed", "2", "--level", "colonel");
    for (let looks = 0; looks < 10 && !shown.finished; looks++) {
      await page.goto("/games/war");
      await expect(page.locator(".piece").first()).toBeAttached();
      await page.evaluate(() => document.fonts.ready);
      await page.screenshot({ path: results.outputPath(`${looks}.png`) });
      const { all, hidden } = await covered(page, ".piece > *, .ghost > *, .target rect, .flag");
      expect.soft(hidden, shown.state.date).toEqual([]);
      expect(all).toBeGreaterThan(5);
      shown = program.run("autoplay", GAME, "--steps", "9");
    }

    program.run("autoplay", GAME);
    program.run("diary", GAME, "--out", "diary.html");
    await page.goto(`file://${program.folder}/diary.html`);
    expect(await page.evaluate(async () => (await document.fonts.ready).size)).toBeGreaterThan(0);
    const { all, hidden } = await covered(page, ".tag");
    expect(hidden).toEqual([]);
    expect(all).toBeGreaterThan(5);
    await expect(page.locator(".tag").first()).toBeVisible();
  });
}
