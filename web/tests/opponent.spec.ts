import { expect, expectAccessible, test } from "./fixtures";

async function open({ page, program }, ...options) {
  program.run("new", "even-field", "even.sabretache", "--seed", "5", ...options);
  await page.goto("/games/even");
  await page.getByRole("button", { name: "To the field" }).click();
}

test("the enemy's moves are shown one at a time with their reasons, and can be skipped", async ({
  page,
  program,
  table,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await open({ page, program });
  await table.choose("done");
  const telling = page.getByRole("region", { name: "What is happening" });
  const reasons = page.getByRole("tabpanel").locator(".why");
  await expect(telling.locator("i")).not.toBeEmpty();
  const first = await telling.innerText();
  await expect(telling).not.toHaveText(first, { useInnerText: true });
  const soFar = await reasons.count();
  await telling.getByRole("button", { name: "Skip" }).click();
  await expect(table.bar).toBeVisible();
  expect(await reasons.count()).toBeGreaterThan(soFar);
});

test("a hint changes nothing until it is taken @site", async ({ page, program, table }) => {
  await open({ page, program });
  await table.bar.getByRole("button", { name: "Give me a hint" }).click();
  const { reason } = program.run("hint", "even.sabretache");
  await expect(table.bar.getByRole("status")).toContainText(reason);
  await expectAccessible(page);
  expect(program.run("show", "even.sabretache").revision).toBe(0);
  await table.after(() => table.bar.getByRole("button", { name: "Do that" }).click());
  await expect(page.getByRole("tabpanel")).toContainText(reason.split(":")[0]);
});

test("a brigade is handed over, and a secret temperament comes out at the end", async ({
  page,
  program,
  table,
}) => {
  await open({ page, program }, "--level", "colonel", "--temperament", "secret");
  await page.getByRole("tab", { name: "Command" }).click();
  await table.after(() => page.getByLabel("Left Brigade").click());
  await expectAccessible(page);
  const moved = (shown) => shown.state.units.filter(({ idle }) => idle?.includes("had its action"));
  const brigades = moved(program.run("show", "even.sabretache")).map(({ brigade }) => brigade);
  expect(new Set(brigades)).toEqual(new Set([1]));
  await expect(table.bar).not.toContainText("Your opponent was");
  await table.after(() =>
    page.getByLabel("Who gives the orders").selectOption("Let the computer finish the battle"),
  );
  await expect(table.bar).toContainText(/Your opponent was (cautious|steady|rash)/);
});
