import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '../../shared/bridge.ts'
import { channels } from './channels.ts'

// The page gets the payload alone: the event object would hand it `ipcRenderer`.
function listen<Payload>(channel: string, listener: (payload: Payload) => void): () => void {
  const relay = (_event: unknown, payload: Payload): void => listener(payload)
  ipcRenderer.on(channel, relay)
  return () => void ipcRenderer.off(channel, relay)
}

const bridge: Bridge = {
  call: (method, input) => ipcRenderer.invoke(channels.call, method, input),
  choosePaths: (choice) => ipcRenderer.invoke(channels.choosePaths, choice),
  onChange: (listener) => listen(channels.change, listener),
  onNavigate: (listener) => listen(channels.navigate, listener),
  pathOfDroppedFile: (file) => webUtils.getPathForFile(file),
}

contextBridge.exposeInMainWorld('windlass', bridge)
