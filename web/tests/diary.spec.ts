import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./fixtures";

const GAME = "war.sabretache";
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function savedPage(page) {
  const download = page.waitForEvent("download");
  await press(page, "Save as a web page");
  return readFileSync(await (await download).path(), "utf8");
}

test("a weeknight, from a skipped halt to an export of what is new @site", async ({
  page,
  program,
  table,
}) => {
  program.run("new", "upper-egypt", GAME, "--seed", "2", "--level", "colonel");
  const halted = program.playUntil(GAME, "skip");
  await page.goto("/games/war/diary");
  const lastPost = await savedPage(page);
  expect(lastPost).toContain("opened the campaign");

  await page.getByRole("link", { name: "Back to the game" }).click();
  await expect(page.getByRole("region", { name: "The story so far" })).toContainText(
    /out of supply|held up/,
  );
  await table.choose("skip");
  expect(program.run("show", GAME).state.turn).toBeGreaterThan(halted.state.turn);

  program.playUntil(GAME, "fight off-table");
  await page.reload();
  await table.choose("fight off-table");
  const title = await page.getByRole("dialog").getAttribute("aria-label");
  await press(page, "Back to the map");

  program.playUntil(GAME, "fight screen");
  await page.reload();
  await table.after(() => press(page, "My own dice"));
  await table.choose("fight screen");
  await expect(table.bar).toContainText(/Arrange your army|Roll/);
  const beforeTheSlip = program.run("show", GAME).state;
  await table.choose((await table.commands()).includes("roll") ? "roll" : "done");
  await table.after(() => press(page, "Undo"));
  expect(program.run("show", GAME).state).toEqual(beforeTheSlip);

  program.playWhile(GAME, ({ prompt }) => !/melee/i.test(prompt));
  await program.kill();
  await program.start();
  await page.reload();
  await expect(page.getByRole("region", { name: "The story so far" })).toContainText(
    "is being fought",
  );
  await expect(table.bar).toContainText(/melee/i);
  await table.choose("roll");
  await page.getByRole("tab", { name: "Command" }).click();
  await table.after(() =>
    page.getByLabel("Who gives the orders").selectOption("Let the computer finish the battle"),
  );
  await table.after(() => press(page, "My own dice"));
  await table.bar.getByRole("button", { name: "Back to the map" }).click();

  await page.getByRole("link", { name: "Rules", exact: true }).click();
  const shares = page.getByRole("region", { name: "Wounded in campaign" }).getByLabel("Back later");
  await shares.fill("2");
  await shares.press("Tab");
  await press(page, "Play by these");

  await page.getByRole("tab", { name: "Diary" }).click();
  await page.getByRole("link", { name: "The war diary" }).click();
  await page.getByRole("link", { name: "Records" }).click();
  const luck = page.getByRole("region", { name: "My luck" });
  await expect(luck).toContainText(/You have rolled \d+ dice/);
  await expect(luck.getByRole("row", { name: "Hits and saves in battle" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Diary" }).click();
  await page.getByLabel("Which part").selectOption("Since my last export");
  await expect(page.getByRole("article")).not.toContainText("opened the campaign");
  const post = await savedPage(page);
  for (const words of [
    title.split(" ").at(-1),
    "The crisis",
    "The butcher’s bill",
    "“back later” is now 2 instead of 1",
  ])
    expect(post).toContain(words);
  expect(post).not.toContain("opened the campaign");
  await expect(page.getByLabel("Which part").locator(":checked")).toContainText("Instalment 2");
  expect(await savedPage(page)).toContain("The butcher’s bill");
  await page.reload();
  await page.getByLabel("Which part").selectOption("Since my last export");
  await expect(page.getByRole("article")).toContainText("Nothing has happened since");
  await expect(page.getByRole("button", { name: "Copy for a blog" })).toBeDisabled();
});

test("the replay is scrubbed through, and a what-if starts from the moment shown @site", async ({
  page,
  program,
}) => {
  program.run("new", "peninsula", GAME, "--seed", "1");
  const played = program.run("autoplay", GAME, "--steps", "25");
  await page.goto("/games/war/replay");
  const [slider, watching] = [
    page.getByRole("slider"),
    page.getByRole("region", { name: "Watching" }),
  ];
  await slider.press("End");
  await expect(watching).toContainText(played.state.date);
  await slider.press("Home");
  await slider.press("ArrowRight");
  await expect(page.getByRole("tabpanel")).toContainText("Wellesley’s army");
  await expectAccessible(page);
  await press(page, "Play on from here");
  await expect(page).toHaveURL(/what-if/);
  await expect(page.locator(".masthead")).toContainText("7 May 1809");
  await expect(page.getByRole("heading", { level: 1 })).toContainText(/what.if/i);
  expect(program.run("show", GAME)).toEqual(played);
});

test("a note is corrected, and outlives an undo", async ({ page, program, table }) => {
  program.run("new", "peninsula", GAME, "--seed", "1");
  await page.goto("/games/war");
  await press(page, "To the map");
  await table.choose("rest");
  await press(page, "Add a note");
  await page.getByLabel("My words").fill("Wait for Beresfrod");
  await press(page, "Keep it");
  await expect(page.getByRole("button", { name: "Noted" })).toBeVisible();
  await table.after(() => press(page, "Undo"));
  await page.getByRole("link", { name: "The war diary" }).click();
  await press(page, "Change this note");
  await page.getByLabel("My words").fill("Wait for Beresford");
  await press(page, "Keep it");
  await expect(page.getByRole("blockquote")).toContainText("Wait for Beresford");
});

test("a whole campaign goes to a blog in words and pictures, or by a range of dates @site", async ({
  page,
  program,
}, results) => {
  program.run("new", "upper-egypt", GAME, "--seed", "2", "--level", "colonel");
  program.run("autoplay", GAME);
  await page.goto("/games/war/diary");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  async function copied() {
    await press(page, "Copy for a blog");
    await expect(page.getByRole("status")).toContainText("It is copied", { timeout: 90_000 });
    return page.evaluate(async () =>
      (await (await navigator.clipboard.read())[0].getType("text/html")).text(),
    );
  }
  const whole = await copied();
  expect(whole.length).toBeLessThan(500_000);
  expect(whole).toContain("opened the campaign");

  await page.getByLabel("Which part").selectOption("Between two dates");
  await page.getByRole("combobox", { name: /^From/ }).selectOption({ index: 4 });
  await page.getByRole("combobox", { name: /^To/ }).selectOption({ index: 8 });
  await expect(page.getByRole("article")).not.toContainText("opened the campaign");
  await page.getByLabel("My blog drops pasted pictures").check();
  const words = await copied();
  await page.screenshot({ path: results.outputPath("range.png") });
  expect(words).not.toMatch(/<img|opened the campaign/);
  const download = page.waitForEvent("download");
  await press(page, "Save its pictures");
  const pictures = readFileSync(await (await download).path(), "latin1");
  const marks = words.match(/[\w-]+\.(jpg|png)/g);
  for (const mark of marks) expect(pictures).toContain(mark);
});

test("the file that is no picture is named", async ({ page, program }) => {
  program.run("new", "peninsula", GAME, "--seed", "1");
  await page.goto("/games/war/diary");
  await page.getByRole("button", { name: "Add a note or photographs" }).first().click();
  await page.getByLabel("Photographs").setInputFiles([
    { name: "good.png", mimeType: "image/png", buffer: await page.screenshot() },
    { name: "bad.png", mimeType: "image/png", buffer: Buffer.from("Dear Sir") },
  ]);
  await press(page, "Keep it");
  await expect(page.getByText(/^bad\.png: /)).toBeVisible();
});

test("a game is given a name of its own", async ({ page, program }, results) => {
  program.run("new", "peninsula", GAME, "--seed", "1");
  await page.goto("/");
  await page.getByRole("button", { name: /^Name / }).click();
  await page.getByLabel("What shall this game be called?").fill("Tuesdays & <Spain>");
  await page.screenshot({ path: results.outputPath("naming.png") });
  await expectAccessible(page);
  await press(page, "Call it that");
  await expect(page.getByRole("heading", { name: /Tuesdays & <Spain>/ })).toBeVisible();
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(page.locator(".masthead")).toContainText("Tuesdays & <Spain>");
  await page.goto("/games/war/diary");
  await expect(page.getByRole("article")).toContainText("Tuesdays & <Spain>");
});

test("a forced march takes ordinary dice, and their empty box lets Ctrl+Z through", async ({
  page,
  program,
  table,
}) => {
  program.run("new", "upper-egypt", GAME, "--seed", "1", "--own-dice", "--level", "colonel");
  program.run("do", GAME, "forced march");
  const due = program.playWhile(GAME, ({ prompt }) => !/counts half/.test(prompt));
  await page.goto("/games/war");
  await page.getByLabel("type the faces").fill("6 5");
  await table.after(() => page.keyboard.press("Enter"));
  await page.getByLabel("type the faces").focus();
  await table.after(() => page.keyboard.press("Control+z"));
  expect(program.run("show", GAME).state).toEqual(due.state);
  await expect(table.bar).toContainText(/counts half/);
});
