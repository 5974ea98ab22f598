import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

export default defineConfig({
  root: 'renderer',
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: '../out/renderer',
    emptyOutDir: true,
    target: 'chrome140',
    // The page loads from disk, so sizes on the wire mean nothing, and its policy refuses `data:` addresses.
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // Without this, one icon makes the build read all 6,000.
    rolldownOptions: {
      checks: { largeBarrelModules: false, moduleLevelDirective: false },
      experimental: { lazyBarrel: true },
    },
  },
})
