import { readdirSync, readFileSync } from "node:fs";

import { svelte } from "@sveltejs/vite-plugin-svelte";
import type { Plugin } from "vite";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";

import manifest from "./package.json" with { type: "json" };

/** The bundle holds others' code, fonts and icons, so it must carry their licences. */
const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const texts = [...Object.keys(manifest.dependencies), "svelte"].map((name) => {
      const folder = `node_modules/${name}`;
      const file = readdirSync(folder).find((each) => each.startsWith("LICENSE"));
      return `${name}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
    });
    this.emitFile({ type: "asset", fileName: "licences.txt", source: texts.join("\n\n\n") });
  },
};

export default defineConfig({
  base: "/static/app/",
  logLevel: "warn",
  plugins: [svelte(), licences, compression({ include: /\.(js|css)$/ })],
  build: {
    outDir: "../platform/motet/static/app",
    emptyOutDir: true,
    manifest: "manifest.json",
    assetsInlineLimit: (file) => file.endsWith(".svg"),
    rolldownOptions: { input: "src/main.ts", checks: { bundlerTimings: false } },
  },
  worker: { format: "es" },
});
