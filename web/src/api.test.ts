import { afterEach, expect, test, vi } from "vitest";
import { api, gameApi, isLost } from "./api";
import { gameAddress, PAGES } from "./navigation";

afterEach(() => vi.unstubAllGlobals());

test("every request about a game names its side, and an id stays one part of the path", async () => {
  const fetch = vi.fn(async () => new Response("null"));
  vi.stubGlobal("fetch", fetch);
  const addresses = [];
  for (const request of Object.values(gameApi("a/b?c", "second"))) {
    const made = typeof request === "string" ? request : await request({ x: 1, y: 2 }, false);
    addresses.push(fetch.mock.calls.pop()?.[0] ?? made);
  }
  expect(addresses.length).toBeGreaterThan(20);
  for (const address of addresses)
    expect(address).toMatch(/^\/private\/games\/a%2Fb%3Fc[/?].*side=second$/);
});

test("a refusal carries the server's sentence, and a lost server is told apart", async () => {
  vi.stubGlobal("fetch", async () => Response.json({ error: "Not now." }, { status: 422 }));
  const refusal = await api.home().catch((failure) => failure);
  expect([refusal.message, isLost(refusal)]).toEqual(["Not now.", false]);
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError()));
  expect(isLost(await api.home().catch((failure) => failure))).toBe(true);
});

test("the router takes pages, and leaves downloads to the browser", () => {
  const links = [
    gameAddress("a b", "diary"),
    "/",
    gameApi("war").rosterLink,
    "https://example.org",
  ];
  expect(links.map((link) => PAGES.test(link))).toEqual([true, true, false, false]);
});
