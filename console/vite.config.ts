import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [react()],
  build: {
    outDir: "../dist/console",
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    // The code editor is just over the default, and is loaded only with a template.
    chunkSizeWarningLimit: 600,
    license: { fileName: "LICENSES.md" },
    // Lower targets rewrite light-dark() in a way that ignores the chosen theme.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
  },
});
