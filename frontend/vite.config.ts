import { svelte } from "@sveltejs/vite-plugin-svelte";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "/static/app/",
  logLevel: "warn",
  plugins: [svelte(), compression({ include: /\.(js|css)$/ })],
  build: {
    outDir: "../platform/motet/static/app",
    emptyOutDir: true,
    manifest: "manifest.json",
    assetsInlineLimit: (file) => file.endsWith(".svg"),
    rolldownOptions: { input: "src/main.ts", checks: { bundlerTimings: false } },
  },
  worker: { format: "es" },
});
