import { BrowserWindow, dialog, ipcMain, type IpcMainInvokeEvent } from 'electron'
import type { PathChoice } from '../../shared/bridge.ts'
import type { Connection } from '../api/connection.ts'
import { channels } from './channels.ts'
import { isOurs } from './page-scheme.ts'

function handle<Args extends unknown[]>(
  channel: string,
  handler: (window: BrowserWindow, ...args: Args) => unknown,
): void {
  ipcMain.handle(channel, (event: IpcMainInvokeEvent, ...args: Args) => {
    const window = BrowserWindow.fromWebContents(event.sender)
    if (!window || !isOurs(event.senderFrame?.url)) throw new Error('Only the console page may send messages.')
    return handler(window, ...args)
  })
}

async function choosePaths(window: BrowserWindow, { title, choose, defaultName }: PathChoice): Promise<string[]> {
  if (choose === 'new-file') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, { title, defaultPath: defaultName })
    return canceled ? [] : [filePath]
  }
  const properties = {
    folder: ['openDirectory', 'createDirectory'],
    file: ['openFile'],
    files: ['openFile', 'multiSelections'],
  } as const
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    properties: [...properties[choose], 'showHiddenFiles'],
  })
  return filePaths
}

export function bridgeToPage(connection: Connection): void {
  handle(channels.call, (_window, method: string, input: unknown) => connection.request({ method, input }))
  handle(channels.choosePaths, choosePaths)
  connection.subscribe((event) => {
    for (const window of BrowserWindow.getAllWindows()) window.webContents.send(channels.change, event)
  })
}
