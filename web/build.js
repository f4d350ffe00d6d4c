// Bundles src/ into dist/, which is committed and which the server embeds, or into
// the folder that BOARD_OUT names.

import { build } from "esbuild";
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import process from "node:process";

const outdir = process.env.BOARD_OUT ?? "dist";
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: {
    app: "src/main.tsx",
    index: "src/index.html",
    icon: "src/icon.svg",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  outdir,
  bundle: true,
  // What `import()` names becomes a file of its own, with a hash of its content in the name.
  splitting: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  logLevel: "info",
});
appendFileSync(`${outdir}/app.js`, `/*!\n${readFileSync("NOTICE", "utf8")}*/\n`);
