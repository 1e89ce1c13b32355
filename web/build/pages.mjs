// Builds dist/, which is committed so that installing Sabretache needs only Rust.
import { rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { BUNDLING, licences } from "./shared.mjs";

rmSync("dist", { recursive: true, force: true });
const generated = "/* Generated from web/src by `npm run build`. Licences: licences.txt */";
const pages = await build({
  ...BUNDLING,
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/styles/index.css", out: "app" },
    "src/index.html",
  ],
  outdir: "dist",
  format: "esm",
  assetNames: "[name]",
  publicPath: "/static",
  banner: { js: generated, css: generated },
});
writeFileSync("dist/licences.txt", licences(pages));
