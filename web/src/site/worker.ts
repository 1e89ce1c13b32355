/** The program. It answers one request at a time, each after its changes have been committed. */

import { XzReadableStream } from "xz-decompress";
import start, { Program } from "#engine";
import { sendFor } from "./errands";
import { commit, load, Overtaken } from "./files";
import { type Answer, type News, type Question, refusal } from "./messages";

const tell = (news: News): void => postMessage(news);

/** It is packed here, since many hosts would send it as it is, and none packs it as tightly. */
async function fetchEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(ENGINE.address);
  if (!response.ok || !response.body) throw new Error(`its engine is missing (${response.status})`);
  const [reader, bytes] = [
    new XzReadableStream(response.body).getReader(),
    new Uint8Array(ENGINE.bytes),
  ];
  let arrived = 0;
  for (let part = await reader.read(); part.value; part = await reader.read()) {
    bytes.set(part.value, arrived);
    arrived += part.value.length;
    tell({ is: "loading", share: arrived / ENGINE.bytes });
  }
  return WebAssembly.compile(bytes);
}

async function open(): Promise<Program> {
  const [engine] = await Promise.all([
    fetchEngine().catch((failure) => {
      throw `Sabretache could not be loaded. Check the connection, and load the page again. (${failure})`;
    }),
    load().catch((failure) => {
      throw `This browser will not let Sabretache keep games. If this is a private window, use an ordinary one. Nothing has been changed. (${failure})`;
    }),
  ]);
  await start({ module_or_path: engine });
  const program = new Program();
  sendFor(program, engine);
  return program;
}

async function answer(program: Program, { number, address, body }: Question): Promise<Answer> {
  const sent = body === undefined ? body : new Uint8Array(await new Blob([body]).arrayBuffer());
  const made = program.answer(address, sent);
  const headers = {
    "content-type": made.content_type ?? "",
    "content-disposition": made.disposition ?? "",
  };
  const answer = { number, status: made.status, headers, body: made.body };
  made.free();
  await commit();
  return answer;
}

function refuse(number: number, failure: unknown): Answer {
  if (failure instanceof Overtaken)
    return refusal(number, 409, "Another tab had saved something first, so that was not done.");
  const isFull = failure instanceof DOMException && failure.name === "QuotaExceededError";
  const why = isFull
    ? "The browser has no room left, so that was not done. Your game is as it was. Download a copy, and make room on this device."
    : `That could not be done, and nothing was changed. (${failure})`;
  return refusal(number, 500, why);
}

let queue: Promise<Program | undefined> = open().then(
  (program) => {
    tell({ is: "ready" });
    return program;
  },
  (failure) => void tell({ is: "failed", why: String(failure) }),
);

self.onmessage = ({ data: question }: MessageEvent<Question>) => {
  queue = queue.then(async (program) => {
    if (!program) return;
    try {
      tell({ is: "answer", answer: await answer(program, question), isSpent: false });
      return program;
    } catch (failure) {
      tell({ is: "answer", answer: refuse(question.number, failure), isSpent: true });
    }
  });
};
