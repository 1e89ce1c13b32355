/** The static site, served as a plain host would serve it, and a way into the browser's storage. */

import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join, resolve } from "node:path";

export const SITE = resolve(process.env.CARGO_TARGET_DIR ?? "../target", "site");
const UNDER = "/club/war-games/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class StaticHost {
  root = SITE;
  server = createServer(({ url }, response) => {
    const path = url.split("?")[0];
    if (path === "/blank") return response.writeHead(200, { "content-type": "text/html" }).end();
    const file = join(this.root, path.slice(UNDER.length) || "index.html");
    if (!path.startsWith(UNDER) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** Of the page that the program would serve at this path. */
  address(path = "/") {
    return this.origin + UNDER + (path === "/" ? "" : `?${path.replace("?", "&")}`);
  }
}

/**
 * Keeps a folder and the browser's storage alike, so that a test can set up a game and check it at
 * the command line: the folder goes in as a page is loaded, and comes out before each answer.
 */
export async function mirror(page, host, folder) {
  let agreed = new Map();
  const inFolder = () => {
    const paths = readdirSync(folder, { recursive: true }).filter(
      (path) => /\.(sabretache|toml)$/.test(path) && statSync(join(folder, path)).isFile(),
    );
    return new Map(paths.map((path) => [path, readFileSync(join(folder, path), "base64")]));
  };
  await page.exposeFunction("copyOut", (changed, paths) => {
    for (const path of agreed.keys()) if (!paths.includes(path)) rmSync(join(folder, path));
    agreed = new Map([...agreed, ...changed].filter(([path]) => paths.includes(path)));
    for (const [path, bytes] of changed) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes, "base64");
    }
  });
  await page.addInitScript(inThePage);
  const [goto, reload] = [page.goto.bind(page), page.reload.bind(page)];
  async function copyIn() {
    const files = inFolder();
    if (String([...files].sort()) === String([...agreed].sort())) return false;
    await goto(`${host.origin}/blank`);
    await page.evaluate((files) => window.copyIn(files), [...files]);
    agreed = files;
    return true;
  }
  page.goto = async (path) => {
    await copyIn();
    return goto(path.startsWith("/") ? host.address(path) : path);
  };
  page.reload = async () => {
    const address = page.url();
    return (await copyIn()) ? goto(address) : reload();
  };
}

/** It spells out the layout of the storage, which players' games are in and which must not change. */
function inThePage() {
  const BLOCK = 32768;
  const done = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  async function stores(mode) {
    const [opening, names] = [indexedDB.open("sabretache", 1), ["files", "blocks", "counts"]];
    opening.onupgradeneeded = () => names.map((name) => opening.result.createObjectStore(name));
    const transaction = (await done(opening)).transaction(names, mode);
    return names.map((name) => transaction.objectStore(name));
  }
  window.copyIn = async (all) => {
    const [files, blocks] = await stores("readwrite");
    for (const store of [files, blocks]) store.clear();
    for (const [id, [path, base64]] of all.entries()) {
      const bytes = Uint8Array.fromBase64(base64);
      files.put({ path, changed: Date.now(), size: bytes.length }, id);
      for (let at = 0; at < bytes.length; at += BLOCK)
        blocks.put(bytes.slice(at, at + BLOCK), [id, at / BLOCK]);
    }
    await new Promise((resolve) => files.transaction.addEventListener("complete", resolve));
  };

  const seen = new Set();
  async function copyOut(isFirst) {
    const [files, blocks] = await stores("readonly");
    const [ids, entries] = await Promise.all([done(files.getAllKeys()), done(files.getAll())]);
    const changed = [];
    for (const [place, { path, changed: when, size }] of entries.entries()) {
      const [id, bytes] = [ids[place], new Uint8Array(size)];
      if (!isFirst && !seen.has(`${path} ${when}`)) {
        const all = await done(blocks.getAll(IDBKeyRange.bound([id], [id, Infinity])));
        for (const [at, block] of all.entries()) bytes.set(block, at * BLOCK);
        changed.push([path, bytes.toBase64()]);
      }
      seen.add(`${path} ${when}`);
    }
    if (!isFirst)
      await window.copyOut(
        changed,
        entries.map(({ path }) => path),
      );
  }
  let queue = Promise.resolve();
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(listener) {
      this.addEventListener("message", (event) => {
        const { is } = event.data;
        queue = queue.then(async () => {
          if (is === "ready" || is === "answer") await copyOut(is === "ready");
          listener(event);
        });
      });
    },
  });
}

/** Starts the site's worker with no pages, and returns a way to ask it things. */
export async function engineIn(page, host) {
  const worker = readdirSync(SITE).find((name) => name.startsWith("worker-"));
  await page.goto(`${host.origin}/blank`);
  await page.evaluate((address) => {
    const worker = new Worker(address);
    window.ask = (address, body) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data: { answer, why } }) => {
          if (why) reject(new Error(why));
          if (typeof answer?.body === "string") resolve(answer.body);
          else if (answer) resolve(new TextDecoder().decode(answer.body));
        };
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.postMessage({ number: 1, address, body });
      });
  }, host.address() + worker);
  return async (address, body) =>
    JSON.parse(await page.evaluate((both) => ask(...both), [address, JSON.stringify(body)]));
}
