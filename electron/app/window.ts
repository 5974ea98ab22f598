import { BrowserWindow, dialog, nativeTheme } from 'electron'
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
    icon: join(packageRoot, 'resources/icons/icon.png'),
    width: 1280,
    height: 800,
    minWidth: 960,
    minHeight: 600,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e0f12' : '#f5f5f7',
    webPreferences: {
      preload: join(packageRoot, 'out/preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  window.webContents.on('will-prevent-unload', (event) => {
    if (agreesToDiscard(window)) event.preventDefault()
  })
  void window.loadURL(PAGE_URL)
  return window
}

/** A page with unsaved edits refuses to unload, and Electron would then ignore the close without a word. */
function agreesToDiscard(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Discard your changes?',
    detail: 'They have not been saved.',
    buttons: ['Keep editing', 'Discard changes'],
    defaultId: 0,
    cancelId: 0,
  })
  return choice === 1
}
