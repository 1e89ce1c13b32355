import { existsSync, readFileSync } from "node:fs";

/** The oldest browsers that the pages are for. `docs/reference/formats.md` says the same. */
export const BUNDLING = {
  bundle: true,
  minify: true,
  target: ["safari15.4", "ios15.4", "chrome105", "edge105", "firefox121"],
  loader: { ".html": "copy", ".svg": "file", ".woff2": "file" },
  legalComments: "none",
  metafile: true,
};

/** Those of the fonts, and of every package that went into some bundles. */
export function licences(...bundles) {
  const outputs = bundles.flatMap(({ metafile }) => Object.values(metafile.outputs));
  const bundled = outputs.flatMap((output) => Object.keys(output.inputs));
  const packages = bundled.map((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1]);
  const folders = [...new Set(packages.filter(Boolean))]
    .sort()
    .map((name) => [name, `node_modules/${name}`]);
  const each = [["EB Garamond", "../templates/fonts"], ...folders].map(([name, folder]) => {
    const read = (file) => readFileSync(`${folder}/${file}`, "utf8").trim();
    if (existsSync(`${folder}/LICENSE`)) return `${name}\n\n${read("LICENSE")}\n`;
    const { license, author } = JSON.parse(read("package.json"));
    return `${name}\n\nBy ${author}, under the ${license} licence.\n`;
  });
  return each.join("\n----\n\n").replaceAll("\r\n", "\n");
}
