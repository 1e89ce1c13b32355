import { expect, expectAccessible, test } from "./fixtures";

const GAME = "war.sabretache";
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const saved = (page) => expect(page.getByRole("status")).toHaveText("The form is saved.");
const lost = (shown) => shown.state.sides.first.men.lost;

async function atTheForm(page, program) {
  program.run("new", "peninsula", GAME, "--seed", "4", "--level", "colonel");
  program.playUntil(GAME, "fight table");
  const before = program.run("do", GAME, "fight table");
  await page.goto("/games/war/table#result");
  await page.getByRole("radio", { name: "The Allies" }).check();
  return [before, page.locator(".for-unit", { hasText: "Coldstream" }).getByRole("textbox")];
}

test("a half-typed form outlives a change in the units owned, and its preview follows Undo", async ({
  page,
  program,
  table,
}) => {
  const [, answer] = await atTheForm(page, program);
  await answer.fill("120");
  await saved(page);
  const preview = page.getByRole("region", { name: "Preview" });
  const first = await preview.innerText();

  await page.getByRole("link", { name: "Set out the table" }).click();
  await page.getByRole("radio", { name: "Marsh" }).check();
  await table.after(() => page.getByRole("button", { name: "Paint A4", exact: true }).click());
  await page.getByLabel("Woods", { exact: true }).last().fill("1");
  await table.after(() => page.keyboard.press("Tab"));
  await expect(page.getByRole("list", { name: "Scenery needed" })).toContainText("A4");
  await page.getByLabel("Infantry").first().fill("2");
  await table.after(() => page.keyboard.press("Tab"));

  await page.getByRole("link", { name: "Enter the result" }).click();
  await expect(page.getByRole("radio", { name: "The Allies" })).toBeChecked();
  await expect(page.getByRole("region", { name: "The cards have changed" })).toContainText("120");
  await expect(preview).not.toHaveText(first, { useInnerText: true });
  await table.after(() => press(page, "Undo"));
  await expect(answer).toHaveValue("120");
  await expect(preview).toHaveText(first, { useInnerText: true });
});

test("a slip is mended on the form itself, and the short diary never had it", async ({
  page,
  program,
  table,
}, results) => {
  const [before, answer] = await atTheForm(page, program);
  await page.getByRole("radio", { name: "It withdrew" }).check();
  await answer.fill("600");
  await page.getByRole("combobox", { name: /Cotton/ }).selectOption("killed");
  await saved(page);
  await press(page, "Apply the result");
  await expect(page.getByRole("tabpanel")).toContainText("at a cost of 600 men");
  await expect(page.getByRole("tabpanel")).not.toContainText("both drew off");
  while (program.run("show", GAME).state.turn < before.state.turn + 2) await table.idle();

  await page.getByRole("tab", { name: "Umpire" }).click();
  await page.getByText("Reopen a result form").click();
  await page.locator(".forms a").first().click();
  await expect(answer).toHaveValue("600");
  await expect(page.getByRole("radio", { name: "A draw" })).toBeDisabled();
  await answer.fill("60");
  await page.getByRole("combobox", { name: /Cotton/ }).selectOption("unharmed");
  await page.getByLabel("My reason").fill("One nought too many");
  await page.reload();
  await expect(answer).toHaveValue("60");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("60");
  await page.screenshot({ path: results.outputPath("reopened.png") });
  await expectAccessible(page);
  await press(page, "Correct the result");
  await expect(page).toHaveURL(/war$/);
  expect(lost(program.run("show", GAME)) - lost(before)).toBe(20);

  await page.goto("/games/war/diary");
  const diary = page.getByRole("article");
  await expect(diary).toContainText(/\b60 men/);
  await expect(diary).not.toContainText(/\b600 men|nought|was killed/);
  await page.getByRole("radio", { name: "Every die" }).check();
  await expect(diary).toContainText("One nought too many");

  await page.goto("/games/war/results/1");
  await answer.fill("7");
  program.run("umpire", GAME, "losses", "1", "1/Coldstream Guards", "500");
  await page.reload();
  await expect(answer).toHaveValue("500");
  await expect(page.getByText("The result has changed since")).toBeVisible();
});

test("the sealed plan opens with a tap, and the pack for other rules has none @site", async ({
  page,
  program,
}) => {
  await atTheForm(page, program);
  async function opened(name) {
    const opening = page.waitForEvent("popup");
    await page.getByRole("link", { name }).click();
    return opening;
  }
  const pack = await opened("Print the pack");
  await expect(pack.locator(".sealed .orders")).toBeAttached();
  await expect(pack.locator(".sealed .orders")).toBeHidden();
  await pack.getByText("Tick this to see them").click();
  await expect(pack.locator(".sealed .orders")).toBeVisible();
  const plain = await opened("or one for other rules");
  await expect(plain.locator("body")).toContainText("Who held the field?");
  await expect(plain.locator("body")).not.toContainText(/Sealed|Quick reference/);
  await expectAccessible(plain);
});
