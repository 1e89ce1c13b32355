import { expect, expectAccessible, test } from "./fixtures";

const offer = (page) => page.getByRole("form", { name: "Salamanca, 1812" });
const press = (page, name) => page.getByRole("button", { name }).click();

async function begin(page, side, fill = async () => {}) {
  await page.goto("/");
  await offer(page).getByLabel("Your side").selectOption(side);
  await fill();
  await offer(page).getByLabel("Seed").fill("3");
  await offer(page).getByRole("button", { name: "Take command" }).click();
}

test("against the computer, the enemy is known only by his sightings @site", async ({
  page,
  table,
}) => {
  await begin(page, "second");
  await expect(page.getByRole("dialog")).toContainText("Wellington has stormed");
  await press(page, "To the map");
  while (!(await page.locator(".masthead").innerText()).includes("Week 4")) {
    const commands = await table.commands();
    await table.choose(
      ["rest", "wait", "give battle", "fight off-table"].find((command) =>
        commands.includes(command),
      ) ?? commands[0],
    );
    if (await page.getByRole("dialog").isVisible()) await press(page, "Back to the map");
  }
  const panel = page.getByRole("tabpanel");
  await expect(panel).toContainText(/Word came of .*, about \d/);
  await expect(panel).not.toContainText("Hill’s corps marched");
  await expect(page.locator(".overlay .fog")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Players" }).click();
  await table.after(() => press(page, "Lift the fog"));
  await expect(page.locator(".overlay .fog")).toHaveCount(0);
  await page.getByRole("tab", { name: "Diary" }).click();
  await expect(panel).toContainText("The fog of war was lifted for the French.");
  await expect(panel).toContainText("Hill’s corps marched");
});

test("two people pass the computer between them, as far as a battle and back @site", async ({
  page,
  program,
  table,
}) => {
  await begin(page, "both", async () => {
    await offer(page).getByLabel("Who has the Allies?").fill("Anne");
    await offer(page).getByLabel("Who has the French?").fill("Ben");
  });
  const screen = page.getByRole("region", { name: "Hand over" });
  async function takeTheSeat(name) {
    await expect(screen.getByRole("heading")).toHaveText(`For ${name} alone`);
    await expect(page.locator(".overlay")).toHaveCount(0);
    await press(page, "Break the seal");
    await expect(table.bar).toContainText(`${name}, for`);
    if (await page.getByRole("dialog").isVisible()) await press(page, "To the map");
  }
  await expect(screen).toBeVisible();
  await expectAccessible(page);
  for (const [name, next, unseen] of [
    ["Anne", "Ben", "Drouet"],
    ["Ben", "Anne", "Silveira’s militia rested"],
    ["Anne", "Ben", "Drouet"],
  ]) {
    await takeTheSeat(name);
    while ((await table.commands()).includes("rest")) await table.choose("rest");
    await expect(page.getByRole("tabpanel")).not.toContainText(unseen);
    await press(page, `Hand over to ${next}`);
  }

  const game = "salamanca-1.sabretache";
  program.run("opponent", game, "--level", "colonel");
  const due = program.playUntil(game, "fight screen");
  await page.reload();
  await takeTheSeat(due.prompt.split(",")[0]);
  await press(page, "Fight it on screen");
  await expect(table.bar).toContainText("Arrange your army");
  const first = await table.bar.getAttribute("data-side");
  await table.choose("done");
  await expect(table.bar).not.toHaveAttribute("data-side", first);
  await page.getByRole("tab", { name: "Command" }).click();
  await table.after(() =>
    page.getByLabel("Who gives the orders").selectOption("Let the computer finish the battle"),
  );
  await table.bar.getByRole("button", { name: "Back to the map" }).click();
  await press(page, "Break the seal");
  await expect(page.getByRole("tabpanel")).toContainText(/at a cost of|both drew off/);
});

test("each of two players reads his own ending", async ({ page, program, table }) => {
  await begin(page, "both", async () => {
    await offer(page).getByLabel("Who has the Allies?").fill("Anne");
    await offer(page).getByLabel("Who has the French?").fill("Ben");
  });
  await expect(page.getByRole("region", { name: "Hand over" })).toBeVisible();
  program.run("opponent", "salamanca-1.sabretache", "--level", "colonel");
  program.run("autoplay", "salamanca-1.sabretache");
  await page.reload();
  await press(page, "Break the seal");
  const other = table.bar.getByRole("button", { name: /^The ending for/ });
  await expect(other).toBeVisible();
  const [first, whose] = [
    await table.bar.locator("p").first().innerText(),
    await other.innerText(),
  ];
  await other.click();
  await expect(other).not.toHaveText(whose);
  await expect(table.bar).not.toContainText(first);
});

test("he is seen to think, and when the war is over the diary tells what he knew and meant", async ({
  page,
  program,
}) => {
  program.run("new", "hundred-days", "game.sabretache", "--seed", "1");
  await page.goto("/games/game");
  await press(page, "To the map");
  const thinking = page.getByText("The generals are at their maps…");
  await expect(thinking).toBeHidden();
  const held = [];
  await page.route("**/private/games/game*", (route) => held.push(route), { times: 1 });
  await page.getByRole("button", { name: /^Rest/ }).click();
  await expect(thinking).toBeVisible();
  await page.screenshot({ path: "test-results/opposed-thinking.png" });
  await held[0].continue();
  await expect(thinking).toBeHidden();

  const hindsight = page.getByLabel("Show what the enemy knew and meant");
  await page.goto("/games/game/diary");
  await expect(page.getByRole("article")).toBeVisible();
  await expect(hindsight).toHaveCount(0);
  program.run("autoplay", "game.sabretache");
  await page.reload();
  await hindsight.check();
  await expect(page.getByRole("article")).toContainText(
    "The other side of the hill, 15 June 1815, morning",
  );
  await page.screenshot({ path: "test-results/opposed-hindsight.png" });
  await expectAccessible(page);
});
