import { expect, expectAccessible, test } from "./fixtures";

const GAME = "war.sabretache";
const saved = (page) => expect(page.getByRole("status")).toHaveText("The form is saved.");
const regiment = (shown, name) =>
  shown.state.columns.flatMap((column) => column.regiments).find((each) => each.name === name);

function beforeAGarrison(program) {
  program.run("new", "peninsula", GAME, "--seed", "4", "--level", "colonel");
  return program.playUntil(GAME, "fight table");
}

test("back after 23 days, to the table, and on to a post with photographs @site", async ({
  page,
  program,
  table,
}) => {
  const before = beforeAGarrison(program);
  expect(before.state.columns.some(({ status }) => status.join().includes("Garrison"))).toBe(true);
  program.run("note", GAME, "Soult first, then Spain");
  await page.clock.setSystemTime(Date.now() + 23 * 86_400_000);
  await page.goto("/games/war");
  const story = page.getByRole("region", { name: "The story so far" });
  for (const words of [
    "23 days ago",
    before.state.date,
    "Soult first",
    "Wellesley",
    "How shall it be settled?",
  ])
    await expect(story).toContainText(words);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Fight it on my table" }).click();

  await table.after(() => page.getByLabel("Measured in").selectOption({ label: "cm" }));
  await expect(page.getByRole("main")).toContainText("squares of 15 cm, that is 180 by 120 cm");
  await table.after(() => page.getByLabel("Measured in").selectOption({ label: "inches" }));
  await expect(page.getByLabel("Width")).toHaveValue("72");

  const mine = page.getByRole("group", { name: "Units that I own for the Allies" });
  const muster = await mine.getByRole("paragraph").innerText();
  await mine.getByLabel("Infantry").fill("6");
  await table.after(() => page.keyboard.press("Tab"));
  await expect(mine.getByRole("paragraph")).not.toHaveText(muster);
  await table.after(() => page.getByRole("button", { name: "Other ground" }).click());
  await page.getByRole("radio", { name: "Marsh" }).check();
  await table.after(() => page.getByRole("button", { name: "Paint A4", exact: true }).click());
  await expect(page.getByRole("list", { name: "Scenery needed" })).toContainText(
    "Marsh or lake A4",
  );
  await expectAccessible(page);

  const opening = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Print the pack" }).click();
  const pack = await opening;
  await expect(
    pack
      .locator(".army")
      .first()
      .locator(".card", { hasText: /infantry/i }),
  ).toHaveCount(6);
  await expect(pack.locator(".sealed .orders")).toBeHidden();
  const cards = await pack.locator(".card h3").allInnerTexts();
  await pack.close();

  await page.getByRole("link", { name: "Enter the result" }).click();
  await expect(page.locator(".for-unit")).toHaveCount(cards.length);
  const apply = page.getByRole("button", { name: "Apply the result" });
  await saved(page);
  await expect(apply).toBeDisabled();
  await page.getByRole("radio", { name: "The Allies" }).check();
  const { name, men } = program
    .run("table", GAME)
    .units.find((unit) => unit.men > 600 && regiment(before, unit.name));
  const answer = page.locator(".for-unit", { hasText: name }).getByRole("textbox").first();
  await answer.fill("50000");
  await expect(
    page.getByText(`50,000 men lost is more than the ${men.toLocaleString("en")} men`),
  ).toBeVisible();
  await expect(apply).toBeDisabled();
  await answer.fill("600");
  await saved(page);

  await program.kill();
  await program.start();
  await page.goto("/");
  await expect(page.getByText("is on your table")).toBeVisible();
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(story).toContainText("is on your table");
  await page.getByRole("link", { name: "Go to my table" }).click();
  await expect(answer).toHaveValue("600");
  const had = regiment(before, name).men.present;
  const row = page.getByRole("region", { name: "Preview" }).getByRole("row", { name });
  await expect(row.getByRole("cell")).toHaveText(
    [had, 600, 400, had - 600].map((each) => each.toLocaleString("en")),
  );
  await expectAccessible(page);
  await apply.dblclick();
  await expect(page.getByRole("tabpanel")).toContainText("at a cost of 600 men");

  const turn = () => program.run("show", GAME).state.turn;
  while (turn() < before.state.turn + 2) await table.idle();
  await page.getByRole("tab", { name: "Umpire" }).click();
  await page.getByText("Correct a fight’s losses").click();
  const form = page.getByRole("form", { name: "Correct a fight’s losses" });
  await form
    .getByLabel("Regiment")
    .selectOption({ label: `${name}: lost 600 of ${had.toLocaleString("en")}` });
  await form.getByLabel("Men that it really lost").fill("60");
  await form.getByLabel("My reason").fill("One nought too many");
  await expectAccessible(page);
  await table.after(() => form.getByRole("button", { name: "Correct it" }).click());
  await page.getByRole("tab", { name: "Diary" }).click();
  await expect(page.getByRole("tabpanel")).toContainText(
    "lost 60 men, not 600. The reason given: “One nought too many”",
  );
  const after = program.run("show", GAME);
  expect([after.state.turn, regiment(after, name).men.lost]).toEqual([before.state.turn + 2, 20]);
  await table.after(() => page.getByRole("button", { name: "Undo" }).click());
  expect(regiment(program.run("show", GAME), name).men.lost).toBe(200);
  await table.after(() => page.getByRole("button", { name: "Redo" }).click());

  await page.getByRole("link", { name: "The war diary" }).click();
  await page.getByLabel("Which part").selectOption({ index: 3 });
  await expect(page.getByRole("article").getByRole("heading", { level: 3 })).toHaveCount(1);
  await expect(page.getByRole("article")).not.toContainText("opened the campaign");
  await page.getByRole("button", { name: "Add a note or photographs" }).click();
  await page.getByLabel("My words").fill("Five evenings, <b>well</b> spent");
  const buffer = await page.screenshot();
  await page
    .getByLabel("Photographs")
    .setInputFiles([1, 2].map((n) => ({ name: `${n}.png`, mimeType: "image/png", buffer })));
  await page.getByRole("button", { name: "Keep it" }).click();
  await expect(page.getByRole("img", { name: "One of my own" }).last()).toHaveJSProperty(
    "naturalWidth",
    1440,
  );
  await expectAccessible(page);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy for a blog" }).click();
  await expect(page.getByRole("status")).toContainText("It is copied");
  const post = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType("text/html")).text(),
  );
  expect(post).toContain("Five evenings, &lt;b&gt;well&lt;/b&gt; spent");
  expect(post).toContain(`${name}, 60 of `);
  expect(post.match(/data:image\//g)).toHaveLength(3);
  expect(post).not.toMatch(/<table|<svg/);
  expect(post.length).toBeLessThan(500_000);
});

test.describe("on a tablet, with the key", () => {
  test.use({ viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true });
  test.beforeEach(async ({ page, program }) => {
    await program.kill();
    await program.start("--lan");
    expect((await page.goto("/")).status()).toBe(403);
    await page.goto(program.address);
    await expect(page.getByRole("img", { name: "A QR code" })).toBeVisible();
  });

  test("the result form is filled in by touch, through a sleep", async ({
    page,
    program,
    context,
  }) => {
    beforeAGarrison(program);
    program.run("do", GAME, "fight table");
    await page.goto("/games/war/table#result");
    await page.getByRole("radio", { name: "The Allies" }).tap();
    await page.getByRole("radio", { name: "Hits" }).tap();
    await saved(page);
    await context.setOffline(true);
    await page.locator(".for-unit").first().tap();
    await page.keyboard.type("2");
    await expect(page.getByRole("status")).toContainText("Not saved yet");
    await context.setOffline(false);
    await saved(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(820);
    await page.getByRole("button", { name: "Apply the result" }).tap();
    await expect(page.getByRole("tabpanel")).toContainText(/defeated .* at a cost of [1-9]/);
  });

  test("a whole bound is played by touch, and the page catches up on waking", async ({
    page,
    program,
    table,
  }) => {
    const start = program.run("new", "even-field", GAME, "--seed", "5", "--level", "colonel");
    await page.goto("/games/war");
    await page.getByRole("button", { name: "To the field" }).tap();
    const { command } = start.choices.find(({ command }) =>
      /^move (\w)7 \1[56] north/.test(command),
    );
    const [, from, to] = command.split(" ");
    await page.touchscreen.tap(...(await table.square(from)));
    await table.after(async () => page.touchscreen.tap(...(await table.square(to))));
    while (program.run("show", GAME).state.turn === start.state.turn) {
      await table.after(() => table.bar.locator('[data-command="done"]').tap());
    }
    await expect(page.getByRole("tabpanel")).toContainText(to);
    const { revision } = program.run("autoplay", GAME, "--steps", "1");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expect(page.locator(".game")).toHaveAttribute("data-revision", String(revision));
  });
});
