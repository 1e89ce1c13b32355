import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { enter, tool } from "./editing";
import { expect, expectAccessible, test } from "./fixtures";

const shoot = (page, name) => page.screenshot({ path: `test-results/sieges-${name}.png` });

function almeida(program, ...flags) {
  copyFileSync("../docs/example-siege.toml", join(program.folder, "siege.toml"));
  program.run("new", "siege.toml", "game.sabretache", "--seed", "2", ...flags);
}

test("a siege is drawn on the map, and stormed through its breach", async ({
  page,
  program,
  table,
}) => {
  almeida(program);
  await page.goto("/games/game");
  await tool(page, "To the map");
  await expect(table.bar).toContainText("No siege guns; its food lasts eight weeks");
  await shoot(page, "before");
  await table.choose("besiege Almeida");
  await expect(page.locator(".siege-lines")).toHaveCount(1);
  await expect(page.locator(".stores")).toContainText("food 7");

  await table.bar.getByLabel("Head for").selectOption("Almeida ★");
  await table.after(() => page.getByRole("button", { name: "Head for Almeida" }).click());
  while (!(await table.bar.innerText()).includes("Storm the breach")) {
    await table.choose((await table.commands())[0]);
  }
  await page.reload();
  await expect(page.locator('.fortress use[href="#breach"]')).toHaveCount(1);
  await expect(table.bar.locator('[data-command="summon"]')).toContainText("that they march out");
  await expect(table.bar).toContainText("The place falls if its garrison is beaten");
  await expectAccessible(page);
  await shoot(page, "breach");

  await table.choose("storm");
  await shoot(page, "storm");
  await table.choose("fight screen");
  await shoot(page, "battle");
  program.run("undo", "game.sabretache");
  program.run("do", "game.sabretache", "fight table");
  program.run("sheet", "game.sabretache", "--out", "pack.html");
  await page.goto(`file://${program.folder}/pack.html`);
  await expect(page.locator("body")).toContainText("breach");
  await shoot(page, "pack");
});

test("the player rolls his own die for the garrison", async ({ page, program, table }) => {
  almeida(program, "--own-dice");
  await page.goto("/games/game");
  await tool(page, "To the map");
  await table.choose("besiege Almeida");
  await shoot(page, "own-dice");
  await table.choose("roll 6");
  await expect(page.getByRole("tabpanel")).toContainText("sortie");
});

test("the calculator answers as it is changed, and says what cannot be", async ({ page }) => {
  await page.goto("/calculator");
  await page.getByRole("link", { name: "siege" }).click();
  const odds = page.getByRole("region", { name: "The odds" });
  await expect(odds.getByRole("row", { name: "Turns that it takes" })).toContainText("5;");
  await expectAccessible(page);
  await shoot(page, "calculator");
  await enter(page.getByLabel("Siege guns"), "0");
  await expect(odds.getByRole("row", { name: "Turns that it takes" })).toContainText("18;");
  await enter(page.getByRole("group", { name: "The garrison" }).getByLabel("Men"), "12000");
  await expect(odds).toContainText("It takes 24,000 men");
});

for (const side of ["first", "second"]) {
  test(`1812 opens in winter with its fortresses, as the ${side} side`, async ({
    page,
    program,
    table,
  }) => {
    program.run(
      "new",
      "peninsula-1812",
      "game.sabretache",
      "--seed",
      "1",
      "--play",
      side,
      "--level",
      "colonel",
    );
    await page.goto("/games/game");
    await tool(page, "To the map");
    await expect(page.locator(".season")).toContainText("Winter");
    await expect(page.locator('.weather[data-weather="snow"]')).toHaveCount(1);
    await shoot(page, `1812-${side}`);
    await page.getByRole("tab", { name: "Armies" }).click();
    await expect(page.getByLabel("Expected")).toContainText("Drafts of up to");
    await table.choose("rest");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Show the whole map" }).click();
    await shoot(page, `1812-whole-${side}`);
  });
}
