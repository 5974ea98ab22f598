import { BrowserWindow, nativeTheme } from 'electron'
import { join } from 'node:path'
import { packageRoot } from '../platform/installation.ts'
import { PAGE_URL } from './page-scheme.ts'

/** Brings the console's one window forward, opening it if need be. */
export function showWindow(): BrowserWindow {
  const [open] = BrowserWindow.getAllWindows()
  if (open) {
    open.show()
    return open
  }
  const window = new BrowserWindow({
    title: 'Windlass',
    width: 1280,
    height: 800,
    minWidth: 960,
    minHeight: 600,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16171a' : '#ffffff',
    webPreferences: {
      preload: join(packageRoot, 'out/preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  void window.loadURL(PAGE_URL)
  return window
}
