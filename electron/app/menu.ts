import { Menu, type MenuItemConstructorOptions } from 'electron'
import { showPage, showWindow } from './window.ts'

const PAGES = { Home: '/', Clusters: '/clusters', Hosts: '/hosts', Bundles: '/bundles', Runs: '/runs' }
const isMac = process.platform === 'darwin'

export function installMenu(): void {
  const history = (): Electron.NavigationHistory => showWindow().webContents.navigationHistory
  const go: MenuItemConstructorOptions[] = [
    { label: 'Back', accelerator: isMac ? 'Cmd+[' : 'Alt+Left', click: () => history().goBack() },
    { label: 'Forward', accelerator: isMac ? 'Cmd+]' : 'Alt+Right', click: () => history().goForward() },
    { type: 'separator' },
    ...Object.entries(PAGES).map(([label, path], index) => ({
      label,
      accelerator: `CmdOrCtrl+${index + 1}`,
      click: () => showPage(path),
    })),
    { label: 'Settings', accelerator: 'CmdOrCtrl+,', click: () => showPage('/settings') },
  ]
  const view: MenuItemConstructorOptions[] = [
    { role: 'reload' },
    { type: 'separator' },
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'togglefullscreen' },
  ]
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      { role: 'fileMenu' },
      { role: 'editMenu' },
      { label: 'View', submenu: view },
      { label: 'Go', submenu: go },
      { role: 'windowMenu' },
      ...(isMac ? [] : [{ role: 'help' as const, submenu: [{ role: 'about' as const }] }]),
    ]),
  )
}
