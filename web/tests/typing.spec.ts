import { readdirSync } from "node:fs";
import { expect, test } from "./fixtures";

const status = (page) => page.locator(".masthead").getByRole("status");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function aDesign(page, step) {
  await page.goto("/");
  await page.getByLabel("From a copy of a campaign").selectOption("khartoum");
  await expect(status(page)).toHaveText("Saved");
  await page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name: step }).click();
}

test("words that are being typed are not called saved, and outlast a reload @site", async ({
  page,
}) => {
  await aDesign(page, "Story");
  for (const label of ["The briefing", "Title"]) {
    await page.getByLabel(label).fill(`Half of ${label}`);
    await expect(status(page)).not.toHaveText("Saved");
    await page.reload();
    await expect(page.getByLabel(label)).toHaveValue(`Half of ${label}`);
    await expect(status(page)).toHaveText("Saved");
  }
  await page.getByLabel("If it is won").fill("Left by the Back button");
  await page.goBack();
  await page.goForward();
  await expect(page.getByLabel("If it is won")).toHaveValue("Left by the Back button");
});

test("a field shows what the design holds, after a bad entry and after Undo", async ({ page }) => {
  await aDesign(page, "Story");
  for (const [label, bad, good] of [
    ["Turn limit", "5000", "41"],
    ["The first day", "", "1884-01-02"],
    ["Title", " ", "Another"],
  ]) {
    const field = page.getByLabel(label);
    const held = await field.inputValue();
    await field.fill(bad);
    await field.blur();
    await expect(field).toHaveValue(held);
    await expect(page.locator("label", { has: field }).getByRole("alert")).toContainText(
      "It is as it was",
    );
    await field.fill(good);
    await press(page, "Undo");
    await expect(field).toHaveValue(held);
    await press(page, "Redo");
    await expect(field).toHaveValue(good);
  }
});

test("when another tab has saved, every step says so and neither change is lost", async ({
  page,
  context,
}) => {
  await aDesign(page, "Rules");
  const other = await context.newPage();
  await other.goto(page.url().replace("#rules", "#story"));
  await other.getByLabel("Title").fill("From the other tab");
  await other.keyboard.press("Tab");
  await expect(status(other)).toHaveText("Saved");
  const boats = page.getByRole("region", { name: "Movement in campaign" }).getByLabel("Boats");
  await boats.fill("4");
  await boats.press("Tab");
  await expect(page.getByRole("alert")).toContainText("changed in another tab");
  await press(page, "Keep the other tab’s");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("From the other tab");
  await expect(status(page)).toHaveText("Saved");
  await press(page, "Undo");
  await expect(boats).toHaveValue("4");
});

test("a reload before a save is answered is not taken for another tab", async ({ page }) => {
  await aDesign(page, "Story");
  const isSaved = new Promise((resolve) => {
    const answerNever = (route) => route.fetch().then(resolve);
    page.route("**/private/designs/*", answerNever, { times: 1 });
  });
  await page.getByLabel("The briefing").fill("Saved, but not answered.");
  await isSaved;
  await page.getByLabel("The briefing").pressSequentially(" And more.");
  const typed = await page.getByLabel("The briefing").inputValue();
  await page.reload();
  await expect(status(page)).toHaveText("Saved");
  await expect(page.getByLabel("The briefing")).toHaveValue(typed);
});

for (const [address, button] of [
  ["/rules", "Keep these"],
  ["/games/war/rules", "Play by these"],
]) {
  test(`rules changed in two tabs are both in force at ${address}`, async ({
    page,
    context,
    program,
  }) => {
    program.run("new", "peninsula", "war.sabretache", "--seed", "1");
    const movement = (tab) => tab.getByRole("region", { name: "Movement in campaign" });
    const tabs = [
      [page, "Boats"],
      [await context.newPage(), "Cavalry"],
    ];
    for (const [tab, arm] of tabs) {
      await tab.goto(address);
      await movement(tab).getByLabel(arm).fill("4");
    }
    for (const [tab] of tabs) {
      await tab.keyboard.press("Tab");
      await press(tab, button);
      await expect(tab.getByRole("button", { name: button })).toBeHidden();
    }
    await page.goto(address);
    for (const [, arm] of tabs) await expect(movement(page).getByLabel(arm)).toHaveValue("4");
    await expect(page.getByText("not in force yet")).toBeHidden();
  });
}

test("a house rule that is not yet kept outlasts the manual and a reload @site", async ({
  page,
}) => {
  await page.goto("/rules");
  const boats = page.getByRole("region", { name: "Movement in campaign" }).getByLabel("Boats");
  await boats.fill("5");
  await page.getByRole("link", { name: "Manual" }).click();
  await page.goBack();
  await expect(boats).toHaveValue("5");
  await boats.fill("4");
  await page.reload();
  await expect(boats).toHaveValue("4");
  await press(page, "Discard them");
  await expect(boats).toHaveValue("2");
});

test("a note, a ruling and the table's settings outlast a reload", async ({ page, program }) => {
  program.run("new", "peninsula", "war.sabretache", "--seed", "1");
  program.playUntil("war.sabretache", "fight table");
  program.run("do", "war.sabretache", "fight table");
  await page.goto("/games/war/diary");
  await page.getByRole("button", { name: "Add a note" }).first().click();
  await page.getByLabel("My words").fill("It rained");
  await page.reload();
  await expect(page.getByLabel("My words")).toHaveValue("It rained");
  await press(page, "Keep it");
  await expect(page.getByRole("blockquote")).toContainText("It rained");
  await page.reload();
  await expect(page.getByRole("blockquote")).toContainText("It rained");
  await expect(page.getByLabel("My words")).toBeHidden();

  await page.goto("/games/war/table");
  await page.getByLabel("Men to a figure").fill("20");
  await page.reload();
  await expect(page.getByLabel("Men to a figure")).toHaveValue("20");
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);
  await page.reload();
  await expect(page.getByLabel("Men to a figure")).toHaveValue("20");

  const nation = page.getByRole("form", { name: "Change a nation" });
  async function toTheUmpire() {
    await page.goto("/games/war");
    await press(page, "Close");
    await page.getByRole("tab", { name: "Umpire" }).click();
  }
  await toTheUmpire();
  await page.getByText("Change a nation").click();
  await nation.getByLabel("Nation").selectOption("Portuguese");
  await nation.getByLabel("My reason").fill("They were Caçadores");
  await toTheUmpire();
  await expect(nation.getByLabel("My reason")).toHaveValue("They were Caçadores");
  await nation.getByRole("button", { name: "Change it" }).click();
  await expect(page.getByRole("tabpanel").getByRole("status")).toContainText(
    "among the Portuguese",
  );

  const state = page.getByRole("form", { name: "Change a state" });
  await page.getByText("Change a state").click();
  await state.getByLabel("Is now").press("O");
  await state.getByLabel("For how many more").fill("3");
  await toTheUmpire();
  await expect(state.getByLabel("Is now")).toHaveValue("unsupplied");
  await expect(state.getByLabel("For how many more")).toHaveValue("3");
});

test("a double click plays on from a moment once", async ({ page, program }) => {
  program.run("new", "peninsula", "war.sabretache", "--seed", "1");
  program.run("autoplay", "war.sabretache", "--steps", "3");
  await page.goto("/games/war/replay");
  await page.getByRole("button", { name: "Play on from here" }).dblclick();
  await expect(page).toHaveURL(/what-if/);
  expect(readdirSync(program.folder).filter((name) => name.endsWith(".sabretache"))).toHaveLength(
    2,
  );
});
