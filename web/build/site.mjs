// Makes the static site from the engine that `scripts/build-site` has built. Every file that the
// page loads has its checksum in its name, so no cache can mix one version with another.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { BUNDLING, licences } from "./shared.mjs";

const [engine, site] = process.argv.slice(2);
const checksum = (bytes, form) => createHash("sha256").update(bytes).digest(form);
rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });

const wasm = readFileSync(join(engine, "sabretache_bg.wasm"));
const address = `engine-${checksum(wasm, "hex").slice(0, 8)}.wasm.xz`;
const ENGINE = { address, bytes: wasm.length };
const packing = { input: wasm, maxBuffer: wasm.length };
writeFileSync(
  join(site, address),
  execFileSync("xz", ["--check=crc32", "--threads=1", "--lzma2=dict=16MiB,pb=0,lc=4"], packing),
);

const bundles = [];
const named = (start) => readdirSync(site).find((name) => name.startsWith(`${start}-`));

async function bundle(source, constants = {}, entryNames = "[name]-[hash]") {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const alias = {
    "#engine": resolve(engine, "sabretache.js"),
    "#files": "./src/site/files.ts",
    "#errands": "./src/site/errands.ts",
    "stream/web": "./build/streams.mjs",
  };
  const entryPoints = [`src/site/${source}`];
  const options = {
    entryPoints,
    entryNames,
    outdir: site,
    alias,
    define: Object.fromEntries(define),
  };
  bundles.push(await build({ ...BUNDLING, ...options }));
}

await bundle("lab-worker.ts");
await bundle("worker.ts", { ENGINE, LAB_WORKER: named("lab-worker") });
await bundle("main.tsx", { WORKER: named("worker") });
await bundle("site.css");
const page = readFileSync("src/site/index.html", "utf8");
writeFileSync(
  join(site, "index.html"),
  page.replace(/\{(\w+)\.\w+\}/g, (_, start) => named(start)),
);
for (const file of ["src/site/manifest.json", "icons/icon-192.png", "icons/icon-512.png"])
  copyFileSync(file, join(site, basename(file)));
writeFileSync(join(site, "licences.txt"), licences(...bundles));

const files = readdirSync(site).map((name) => [
  name === "index.html" ? "./" : name,
  `sha256-${checksum(readFileSync(join(site, name)), "base64")}`,
]);
const VERSION = checksum(String(files), "hex").slice(0, 12);
await bundle(
  "service-worker/main.ts",
  { FILES: Object.fromEntries(files), VERSION },
  "service-worker",
);
console.log(`The site is in ${site}`);
