import { BrowserWindow, dialog, nativeTheme } from 'electron'
import { join } from 'node:path'
import { packageRoot } from '../platform/installation.ts'
import { channels } from './channels.ts'
import { PAGE_URL } from './page-scheme.ts'
import { lastPlacement, rememberPlacement } from './window-bounds.ts'

const CRASH_LOOP_MS = 10_000

/** Brings the console's one window forward, opening it if need be. */
export function showWindow(): BrowserWindow {
  const [open] = BrowserWindow.getAllWindows()
  if (open) {
    open.show()
    return open
  }
  const { maximized, ...bounds } = lastPlacement()
  const window = new BrowserWindow({
    title: 'Windlass',
    icon: join(packageRoot, 'resources/icons/icon.png'),
    ...bounds,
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
  if (maximized) window.maximize()
  rememberPlacement(window)
  reloadAfterCrashes(window)
  window.webContents.on('will-prevent-unload', (event) => {
    if (agreesToDiscard(window)) event.preventDefault()
  })
  void window.loadURL(PAGE_URL)
  return window
}

export function showPage(path: string): void {
  const { webContents } = showWindow()
  if (webContents.isLoading()) void webContents.loadURL(`${PAGE_URL}#${path}`)
  else webContents.send(channels.navigate, path)
}

/** The page comes back at once, unless it has only just crashed before: then the operator sets the pace. */
function reloadAfterCrashes(window: BrowserWindow): void {
  let lastCrash = 0
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return
    const isRepeat = Date.now() - lastCrash < CRASH_LOOP_MS
    lastCrash = Date.now()
    // Chromium is still taking the old page down while it reports this.
    if (!isRepeat) setTimeout(() => window.isDestroyed() || window.reload())
    const message = `The window's page stopped (${reason}).`
    const detail = 'Runs carry on, and everything that was saved is safe.'
    void dialog.showMessageBox(window, { type: 'error', message, detail }).then(() => {
      if (isRepeat && !window.isDestroyed()) window.reload()
    })
  })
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
