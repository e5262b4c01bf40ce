import { defineConfig, type Plugin } from "vite";

/** KaTeX lists each font three times; every browser that can run the page reads WOFF2. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform(css, id) {
    if (!id.endsWith("katex.min.css")) return null;
    return css.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, "");
  },
};

export default defineConfig({
  base: "./",
  plugins: [woff2Only],
  build: {
    outDir: "../backend/valuescope/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000, // Swagger UI, which only the API docs load
    rollupOptions: { input: ["index.html", "docs.html"] },
  },
});
