import { expect, test } from "vitest";
import { Failure } from "./api";
import { Session } from "./session";

const RIVALS = { rivals: { first: "Anne", second: "Ben" }, to_move: "first", in_battle: false };

/** A session with a made-up server, which notes each request with the side that it named. */
function open(game = {}) {
  const server = { revision: 1, stamp: 7, seating: null, ...game };
  const asked = [];
  const page = (side) => ({ whole_log: false, ...server, side: server.side ?? side ?? "first" });
  const session = new Session("war", (_, side) => ({
    seating: async () => server.seating,
    page: async () => {
      asked.push(["page", side]);
      const answer = page(side);
      await server.delay;
      return answer;
    },
    act: async ({ revision, stamp, action }) => {
      asked.push([action, side]);
      if (revision !== server.revision || stamp !== server.stamp) throw new Failure("Stale", 409);
      Object.assign(server, { revision: revision + 1 }, server.next);
      return page(side);
    },
  }));
  return session.refresh().then(() => ({ session, server, asked }));
}

test("a player alone meets no seal", async () => {
  const { session } = await open();
  expect([session.page.value.revision, session.seating.value]).toEqual([1, null]);
});

test("between rivals nothing is fetched until the seal is broken, and it is dropped on leaving", async () => {
  const { session, asked } = await open({ seating: RIVALS });
  expect([session.page.value, asked]).toEqual([null, []]);
  await session.sit("second");
  expect([session.page.value.side, asked]).toEqual(["second", [["page", "second"]]]);
  session.leave();
  expect([session.page.value, session.seat.value]).toEqual([null, null]);
});

test("an answer that arrives after the hand-over is not shown", async () => {
  const { session, server } = await open({ seating: RIVALS });
  await session.sit("first");
  let arrive = () => {};
  server.delay = new Promise((resolve) => {
    arrive = resolve;
  });
  const late = session.refresh();
  session.leave();
  arrive();
  await late;
  expect(session.page.value).toBeNull();
});

test("a battle is open to both, and the map after it is sealed", async () => {
  const seating = { ...RIVALS, to_move: "second", in_battle: true };
  const { session, asked } = await open({ seating, next: { seating: RIVALS } });
  await session.act({ command: "return" });
  expect(asked.at(-1)).toEqual([{ command: "return" }, "second"]);
  expect([session.page.value, session.seating.value]).toEqual([null, RIVALS]);
});

test("an undo of the rival's decision waits at the seal, and is then his", async () => {
  const { session, asked } = await open({ seating: RIVALS, undo_by: "first" });
  await session.sit("second");
  session.step("undo");
  expect([session.page.value, session.crossing.value.by, asked.length]).toEqual([null, "first", 1]);
  await session.sit("first");
  expect([asked.at(-1), session.page.value.revision]).toEqual([["undo", "first"], 2]);
  expect(session.crossing.value).toBeNull();
});

test("a player who gives up his side is not shown the other's", async () => {
  const { session } = await open({ seating: RIVALS, next: { seating: null, side: "second" } });
  await session.sit("first");
  await session.act({ seat: { side: "first", column: null, seat: "computer" } });
  await session.refresh();
  expect([session.page.value, session.seating.value.to_move]).toEqual([null, "second"]);
  await session.sit("second");
  expect([session.page.value.side, session.seating.value]).toEqual(["second", null]);
});

test("in an open battle, each side can see to its own brigades", async () => {
  const { session, asked } = await open({ seating: { ...RIVALS, in_battle: true } });
  const action = { delegate: { brigade: 3, over: true } };
  await session.act(action, "second");
  expect(asked.at(-1)).toEqual([action, "second"]);
});

test.each([
  ["at the same revision", { stamp: 8 }],
  ["at an earlier one", { revision: 0 }],
])("a page catches up with another copy of its game %s", async (_, copy) => {
  const { session, server } = await open();
  Object.assign(server, copy);
  expect(await session.act({ command: "rest" })).toBe(false);
  expect(session.notice.value).toBe("Stale");
  expect(session.page.value).toMatchObject(copy);
});

test("an answer with nothing new does not disturb the page", async () => {
  const { session } = await open();
  const shown = session.page.value;
  await session.refresh();
  expect(session.page.value).toBe(shown);
});
