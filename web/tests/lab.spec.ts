import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./fixtures";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const findings = (page) => page.getByRole("region", { name: "Findings" });
const slowly = { timeout: 150_000 };

test("two sets of rules are compared, with a row for each game @site", async ({ page }) => {
  await page.goto("/lab");
  await page.getByLabel("Games", { exact: true }).fill("40");
  await page.getByLabel("Open a rules file…").setInputFiles({
    name: "slow.toml",
    mimeType: "text/plain",
    buffer: Buffer.from("campaign.cataract = { 1 = 9, 2 = 9, 3 = 9, 4 = 9, 5 = 9, 6 = 9 }"),
  });
  await expect(page.getByLabel("Compared with")).toContainText("slow.toml");
  await press(page, "Play them");
  await expect(findings(page)).toContainText("On the same seeds", slowly);
  await expect(findings(page).getByRole("row", { name: /^Games/ })).toContainText("4040");
  await expect(findings(page)).toContainText("Where the time went");
  await expectAccessible(page);

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Spreadsheet" }).click();
  const sheet = readFileSync(await (await download).path(), "utf8");
  expect(sheet.trim().split("\n")).toHaveLength(81);
});

test("a long run outlives a reload, and is stopped with what it has", async ({ page }) => {
  await page.goto("/lab");
  await page.getByLabel("Games", { exact: true }).fill("200000");
  await press(page, "Play them");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("progressbar")).not.toHaveAttribute("value", "0");
  await press(page, "Stop");
  await expect(findings(page).getByRole("row", { name: /^Games/ })).not.toContainText("200,000");
});

test("fitted tables are made, and become the house rules", async ({ page }) => {
  await page.goto("/lab/tables");
  await page.getByText("A glance").click();
  await press(page, "Fight them");
  await expect(findings(page)).toContainText("fought 3,000 battles", slowly);
  await expectAccessible(page);
  expect(await (await page.request.get("/private/lab/tables.html")).text()).toContain("Table 2");
  await press(page, "Use the fitted tables");
  await expect(page.getByRole("alert")).toContainText("among your house rules");
  expect((await (await page.request.get("/private/rules")).json()).house).toHaveProperty(
    "off_table",
  );
});

test("the editor says whether a design is fair @site", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("From a copy of a campaign").selectOption("peninsula");
  await page.getByRole("link", { name: "Balance" }).click();
  await press(page, "Find out");
  await expect(findings(page).getByRole("status")).toContainText(/\d+%/, slowly);
  await expectAccessible(page);
});

test("no games are not five hundred, and a stopped calibration says so @site", async ({ page }) => {
  await page.goto("/lab");
  await page.getByLabel("Games", { exact: true }).fill("0");
  await press(page, "Play them");
  await expect(page.locator("input:invalid, .error")).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveCount(0);

  await page.goto("/lab/tables");
  await press(page, "Fight them");
  await press(page, "Stop");
  await expect(page.getByText(/It was stopped after/)).toBeVisible(slowly);
});
