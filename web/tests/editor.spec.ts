import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./fixtures";

const list = (name) => `../tests/fixtures/armies/${name}`;
const saved = (page) => expect(page.locator(".masthead").getByRole("status")).toHaveText("Saved");
const step = (page, name) =>
  page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name }).click();
const tool = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function enter(field, text) {
  await field.fill(text);
  await field.press("Tab");
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

/** A JPEG of the largest size promised, lying on its side as a camera's does. */
async function photograph(page) {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 7000, height: 10000 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "wheat" }).fillRect(0, 0, 7000, 10000);
    return canvas.toDataURL("image/jpeg", 0.5);
  });
  const jpeg = Buffer.from(address.split(",")[1], "base64");
  const turnedRight = Buffer.from(
    "ffe1002245786966000049492a0008000000010012010300010000000600000000000000",
    "hex",
  );
  return {
    name: "map.jpg",
    mimeType: "image/jpeg",
    buffer: Buffer.concat([jpeg.subarray(0, 2), turnedRight, jpeg.subarray(2)]),
  };
}

async function exported(page) {
  const download = page.waitForEvent("download");
  await page.locator(".masthead").getByRole("button", { name: "Export" }).click();
  return readFileSync(await (await download).path());
}

test("from a photograph of a map to a first fight", async ({ page, program, table }) => {
  await page.goto("/");
  await page.getByLabel("From a picture of my map").setInputFiles(await photograph(page));
  const picture = page.getByRole("img", { name: "Your map" });
  await expect(picture).toHaveJSProperty("naturalWidth", 3000, { timeout: 120_000 });
  await expect(picture).toHaveJSProperty("naturalHeight", 2100);
  const { x, y, width, height } = await picture.boundingBox();
  await drag(page, [x, y], [x + 40, y + 30]);
  await drag(page, [x + width, y + height], [x + width - 40, y + height - 30]);
  await enter(page.getByLabel("Squares across"), "12");
  await enter(page.getByLabel("Squares down"), "8");
  await expectAccessible(page);
  await tool(page, "It fits");
  await saved(page);

  const todo = page.getByRole("region", { name: "Still to do" });
  await tool(page, "River");
  await drag(page, await table.square("F1"), await table.square("F3"));
  await drag(page, await table.square("F5"), await table.square("F8"));
  await expect(todo).toContainText("The river is broken between F3 and F5");
  await table.pick("F4");
  await tool(page, "Cataract");
  await table.pick("F2");
  await tool(page, "Event");
  await table.pick("H5");
  await tool(page, "Town");
  await table.pick("D4");
  await enter(page.getByLabel("The name of the place in D4"), "Home");
  await page.getByLabel("Mine at the start").check();
  await table.pick("H4");
  await enter(page.getByLabel("The name of the place in H4"), "<b>O'Neill & Sons</b>");
  await page.getByLabel("An objective").check();
  await expect(todo).toContainText("There is no way to <b>O'Neill & Sons</b> (H4)");
  await tool(page, "Crossing");
  await table.pick("F4");
  await expect(todo).not.toContainText(/no way|broken/);
  await tool(page, "Undo");
  await expect(todo).toContainText("no way");
  await tool(page, "Redo");
  await expectAccessible(page);

  await step(page, "Forces");
  await page
    .getByRole("region", { name: "My side" })
    .getByRole("button", { name: "Paste or open" })
    .click();
  await page
    .getByLabel("Paste a list here")
    .fill(readFileSync(list("pasted-from-blog.txt"), "utf8"));
  await expect(page.getByRole("dialog")).toContainText("add up to 1,450, not 1,500");
  await enter(page.getByRole("listitem").filter({ hasText: "Tiradores" }).getByLabel("Men"), "350");
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("5 units, 1,868 men");
  await expectAccessible(page);
  await tool(page, "Add as one column");
  await page
    .getByRole("region", { name: "The enemy" })
    .getByRole("button", { name: "Paste or open" })
    .click();
  await page.getByLabel("Or open a file").setInputFiles(list("windows-semicolons.csv"));
  await expect(page.getByRole("dialog")).toContainText("9e Légère");
  await tool(page, "Add as one force");
  await expect(todo).toContainText("It is ready to play");
  await expectAccessible(page);

  await step(page, "Rules");
  await page
    .getByRole("region", { name: "Standard in events" })
    .getByLabel("On a 1", { exact: true })
    .selectOption("Ambush");
  await expect(
    page.getByRole("row", { name: "The standard event table brings the enemy" }).getByRole("cell"),
  ).toHaveText(["33%", "50%"]);
  await expectAccessible(page);
  await tool(page, "Play it");

  await page.getByRole("button", { name: "To the map" }).click();
  await expect(page.locator(".ground image")).toHaveAttribute("href", /^data:image\/jpeg/);
  await table.after(() => tool(page, "My own dice"));
  await table.choose("march", "roll 5", "move H5", "roll 1");
  await expect(page.getByRole("tabpanel")).toContainText("fell into an ambush");
  await table.after(() => tool(page, "My own dice"));
  await table.choose("give battle", "fight off-table");
  await expect(page.getByRole("dialog")).toContainText("9e Légère");

  await program.kill();
  await program.start();
  await page.reload();
  await expect(page.getByRole("list", { name: "Objectives" })).toHaveText("<b>O'Neill & Sons</b>");
  await expect(page.getByRole("tabpanel")).toContainText("at a cost of");
});

test("a copy of a campaign is exported, and opens for a friend just as it was", async ({
  page,
}) => {
  await page.goto("/");
  await page.getByLabel("From a copy of a campaign").selectOption("khartoum");
  await saved(page);
  const original = await exported(page);
  await step(page, "Story");
  await enter(page.getByLabel("Turn limit"), "40");
  expect((await exported(page)).toString()).toContain("turn_limit = 40");
  await tool(page, "Undo");
  await saved(page);
  await page.goto("/");
  await page
    .getByLabel("Open such a file")
    .setInputFiles({ name: "war.toml", mimeType: "text/plain", buffer: await original });
  await saved(page);
  expect(await exported(page)).toEqual(original);
});

test("a battle is made from generated ground and two lists, and fought", async ({
  page,
  table,
}) => {
  await page.goto("/");
  await tool(page, "From generated ground");
  await step(page, "Forces");
  for (const [edge, name] of [
    ["near", "plain.xlsx"],
    ["far", "no-strengths.txt"],
  ]) {
    await page
      .getByRole("region", { name: `At the ${edge} edge` })
      .getByRole("button", { name: "Paste or open" })
      .click();
    await page.getByLabel("Or open a file").setInputFiles(list(name));
    await tool(page, "Add these units");
  }
  await expectAccessible(page);
  await step(page, "Map");
  await page.getByLabel("Or pick a unit").selectOption("1/3rd Foot");
  await table.pick("A8");
  await expect(page.getByLabel("1/3rd Foot faces")).toBeVisible();
  await tool(page, "Play it");
  await expect(table.bar).toContainText("Arrange your army");
});

test("a rule changed in mid-campaign applies from then on, and is dated in the diary", async ({
  page,
  program,
  table,
}) => {
  program.run("new", "peninsula", "war.sabretache", "--seed", "1");
  program.run("do", "war.sabretache", "rest");
  await page.goto("/games/war");
  await page.getByRole("link", { name: "Rules", exact: true }).click();
  for (const arm of ["Infantry", "Artillery", "Cavalry"]) {
    await enter(page.getByRole("region", { name: "Movement in campaign" }).getByLabel(arm), "2");
  }
  await page.getByLabel("The name of another for events").fill("Frozen wastes");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "The odds" })).toContainText(
    "frozen-wastes event table",
  );
  await tool(page, "Play by these");
  await expect(page.getByRole("tabpanel")).toContainText("movement › infantry went from 0 to 2");
  await expect(table.bar).toContainText("3 to 8 areas");
});

test("a design is played whatever its file is called", async ({ page, program }) => {
  mkdirSync(`${program.folder}/designs`);
  copyFileSync("../docs/example-campaign.toml", `${program.folder}/designs/50% more.toml`);
  await page.goto(`/designs/${encodeURIComponent("50% more")}`);
  await tool(page, "Play it");
  await expect(page.getByRole("button", { name: "To the map" })).toBeVisible();
});
