// Bundles the IDE into the flat folder given, with the licences of the libraries in the bundle.
import { build } from "esbuild";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

if (process.argv.length !== 3) {
  console.error("usage: node build.js FOLDER");
  process.exit(2);
}
const outdir = resolve(process.argv[2]);
process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/** An example opens with the bounds of the first command that its comments suggest. */
function readExample(path) {
  const text = readFileSync(join("../../examples", path), "utf8");
  const command = /^;\s+moxi check .*/m.exec(text)?.[0] ?? "";
  const flags = [...command.matchAll(/--(interval|gradient) (\S+)/g)].map((flag) => flag.slice(1));
  return { name: basename(path), text, options: Object.fromEntries(flags) };
}

const examples = readdirSync("../../examples", { recursive: true })
  .filter((path) => /\.(moxi|btor2|aag|vmt)$/.test(path))
  .map(readExample);

const { metafile } = await build({
  entryPoints: { app: "src/main.tsx", index: "src/index.html", icon: "src/icon.svg" },
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  define: { EXAMPLES: JSON.stringify(examples) },
  assetNames: "[name]",
  absWorkingDir: process.cwd(),
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
});

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

const libraries = Object.keys(metafile.inputs).flatMap(
  (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
);
// Dagre is published with its graph library built in.
libraries.push("node_modules/@dagrejs/graphlib");
writeFileSync(
  join(outdir, "licences.txt"),
  [...new Set(libraries)]
    .sort()
    .map(licenceOf)
    .join(`\n${"-".repeat(80)}\n`),
);
