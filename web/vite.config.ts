import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// `npm run dev` talks to a running `turnout serve`, named by TURNOUT_URL and TURNOUT_TOKEN.
const server = process.env.TURNOUT_URL ?? "http://127.0.0.1:7420";

export default defineConfig({
  plugins: [react()],
  base: "./",
  server: {
    host: "127.0.0.1",
    proxy: {
      "/api": {
        target: server,
        changeOrigin: true,
        headers: { Authorization: `Bearer ${process.env.TURNOUT_TOKEN}`, Origin: server },
      },
    },
  },
  build: {
    assetsInlineLimit: 0, // the content security policy allows no data: addresses
    chunkSizeWarningLimit: 1000,
    // The build is committed, so its names stay the same from one to the next.
    rolldownOptions: {
      output: { entryFileNames: "studio.js", chunkFileNames: "[name].js", assetFileNames: "[name][extname]" },
    },
  },
});
