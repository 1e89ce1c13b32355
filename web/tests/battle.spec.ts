import { expect, expectAccessible, test } from "./fixtures";

const GAME = "war.sabretache";
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const square = (reference) => ({ x: reference.charCodeAt(0) - 65, y: reference.slice(1) - 1 });

/** Commanding both sides, walks a battalion up to an enemy in square, with nobody firing. */
function closeWithASquare(program) {
  let shown = program.run("play", GAME, "both");
  const infantry = (side) => shown.state.units.filter((u) => u.side === side && u.kind === "line");
  const pairs = infantry("first").flatMap((ours) =>
    infantry("second").map((theirs) => [ours, theirs]),
  );
  // Those that face each other across the road, where the ground is open.
  const apart = ([ours, theirs]) => distance(ours.at, theirs.at) + Math.abs(ours.at.x - 5);
  const [ours, theirs] = pairs.sort((a, b) => apart(a) - apart(b))[0];
  for (;;) {
    const [charger, target] = [ours, theirs].map(({ id }) => shown.state.units[id]);
    const commands = shown.choices.map(({ command }) => command);
    const [from, to] = [charger.at.reference, target.at.reference];
    if (commands.some((command) => command.startsWith(`charge ${from} ${to}`)))
      return [charger, target];
    const left = (command) => distance(square(command.split(" ")[2]), target.at);
    const [step] = commands
      .filter((c) => c.startsWith(`move ${from}`))
      .sort((a, b) => left(a) - left(b));
    const prepare = commands.find(
      (c) =>
        c.startsWith("hold fire") ||
        (target.kind !== "square" && c === `move ${to} ${to} south square`),
    );
    shown = program.run("do", GAME, prepare ?? step ?? "done");
  }
}

test("a contact on the map is fought on screen, and the losses reach the roster @site", async ({
  page,
  program,
  table,
}) => {
  program.run("new", "peninsula", GAME, "--seed", "4", "--level", "colonel");
  const shown = program.playUntil(GAME, "fight screen");
  const column = shown.state.columns.find(({ active }) => active);
  await page.goto("/games/war");
  await page.getByRole("button", { name: "Fight it on screen" }).click();
  await expect(table.bar).toContainText("Arrange your army");
  await expectAccessible(page);

  const [charger, target] = closeWithASquare(program);
  await page.reload();
  await table.pick(charger.at.reference);
  await table.pick(target.at.reference);
  await expect(table.bar).toContainText("These are the odds.");
  await table.after(() =>
    table.bar
      .getByRole("button", { name: /^Charge/ })
      .first()
      .click(),
  );
  const diary = page.getByRole("tabpanel", { name: "Diary" });
  while (!(await diary.innerText()).includes("In the first clash")) await table.choose("done");
  await expect(diary).toContainText(`${charger.name} charged the ${target.name}`);

  await page.getByRole("tab", { name: "Command" }).click();
  await table.after(() =>
    page.getByLabel("Who gives the orders").selectOption("Let the computer finish the battle"),
  );
  await table.bar.getByRole("button", { name: "Back to the map" }).click();
  await expect(diary.getByRole("link", { name: "Watch the battle" })).toBeVisible();

  const figures = (text) =>
    text.match(/\d[\d,]*/g).map((digits) => Number(digits.replaceAll(",", "")));
  const told = await diary
    .getByText(/at a cost of/)
    .last()
    .innerText();
  const [winners, losers] = figures(told.slice(told.indexOf("at a cost of")));
  const after = program.run("show", GAME).state.columns.find(({ name }) => name === column.name);
  expect(column.men - after.men).toBe(told.startsWith(column.name) ? winners : losers);
  await page.getByRole("tab", { name: "Armies" }).click();
  for (const { name, men } of after.regiments) {
    await expect(page.getByRole("row", { name }).first()).toContainText(
      men.present.toLocaleString("en"),
    );
  }

  await page.getByRole("tab", { name: "Diary" }).click();
  await page.getByRole("link", { name: "Watch the battle" }).click();
  await page.getByRole("slider").press("End");
  await expect(page.getByRole("tabpanel")).toContainText(/the field|Night fell|standstill/);
});

test("the guide leads through column, line and square @site", async ({ page, table }) => {
  await page.goto("/");
  const offer = page.getByRole("form", { name: "Your first battle" });
  await offer.getByLabel("Seed").fill("2");
  await offer.getByRole("button", { name: "Take command" }).click();
  await page.getByRole("button", { name: "To the field" }).click();
  const guide = page.getByRole("region", { name: "Your guide" });

  await expect(guide).toContainText("The column");
  await table.pick("B4");
  await table.pick("B3");
  await expect(table.bar.getByRole("table", { name: "The melee" }).first()).toBeVisible();
  await expectAccessible(page);
  await table.choose("charge B4 B3 north");

  await expect(guide).toContainText("The line");
  await guide.getByRole("button", { name: "Show me the unit" }).click();
  await table.bar.getByRole("button", { name: "Turn" }).click();
  // Undo takes back the half-given order, and not the charge.
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator("[data-revision]")).toHaveAttribute("data-revision", "1");
  await guide.getByRole("button", { name: "Show me the unit" }).click();
  await table.after(() => table.bar.getByRole("button", { name: "Form line" }).click());
  while (!(await table.commands()).includes("form square")) await table.choose("done");

  await expect(guide).toContainText("The square");
  await table.choose("form square");
  await expect(page.getByRole("tabpanel")).toContainText("The 10e Légère formed square.");
  await expect(guide).toContainText("Both sides fire");
  await table.after(() => page.getByRole("button", { name: "Undo" }).click());
  await expect(table.bar).toContainText("Form square, or stand?");

  while (!(await table.bar.getByRole("list", { name: "Losses" }).isVisible())) {
    await expect(guide).toContainText("Next.");
    await table.after(() => guide.getByRole("button", { name: "Do it for me" }).click());
  }
  await expect(table.bar).toContainText("Victory for the French");
});

test("a written order is given by picking its square", async ({ page, program, table }) => {
  program.run("new", "quatre-bras", GAME, "--seed", "1");
  await page.goto("/games/war");
  await page.getByRole("button", { name: "To the field" }).click();
  await table.bar
    .getByRole("button", { name: /New orders/ })
    .first()
    .click();
  await table.after(() => table.pick("G3"));
  await table.choose("done");
  await expect(page.getByRole("tabpanel")).toContainText("received the order to attack G3");
});

test("the battle calculator charts a volley and a melee", async ({ page }) => {
  await page.goto("/calculator/battle");
  await expect(page.getByRole("table", { name: "The attacker fires" })).toBeVisible();
  await page.getByRole("group", { name: "Attacker" }).getByLabel("Unit").selectOption("Cavalry");
  await page.getByRole("group", { name: "Defender" }).getByLabel("Unit").selectOption("Square");
  await expect(page.getByRole("row", { name: /Attacker destroyed/ })).toContainText("88%");
  await expect(page.getByRole("main")).toContainText(/leaves? out .*fire/);
  await expectAccessible(page);
  await page.goto("/manual");
  await page.goBack();
  await expect(page.getByRole("row", { name: /Attacker destroyed/ })).toContainText("88%");
  await page.getByRole("group", { name: "Attacker" }).getByLabel("Unit").selectOption("Square");
  await expect(page.getByRole("main")).toContainText(/(cannot|may not) charge/);
  await expect(page.getByRole("row", { name: /Attacker destroyed/ })).toHaveCount(0);
});
