import { app } from 'electron'
import { accessSync, constants, mkdirSync } from 'node:fs'
import { enableCompileCache } from 'node:module'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { connect } from '../api/connection.ts'
import { chooseDataDir } from '../platform/data-dir.ts'
import { takeToken } from '../platform/token.ts'
import { bridgeToPage } from './ipc.ts'
import { leaveCarefully } from './leaving.ts'
import { installMenu } from './menu.ts'
import { declarePageScheme, servePage } from './page-scheme.ts'
import { notifyOfEndedRuns } from './run-notifications.ts'
import { lockDown } from './security.ts'
import { showWindow } from './window.ts'

const { values } = parseArgs({
  args: process.argv.slice(1),
  options: { 'data-dir': { type: 'string' } },
  strict: false,
})
const dataDir = chooseDataDir(values['data-dir'] as string | undefined)

async function start(): Promise<void> {
  const connection = connect(dataDir, takeToken())
  // Opens the store while Chromium starts.
  connection.reside()
  await app.whenReady()
  lockDown()
  servePage()
  bridgeToPage(connection)
  leaveCarefully(connection)
  notifyOfEndedRuns(connection)
  installMenu()
  showWindow()

  app.on('second-instance', showWindow).on('activate', showWindow)
}

// Chromium's profile lives in the data directory, so each directory has one window and its own remembered layout.
try {
  mkdirSync(join(dataDir, 'window'), { recursive: true, mode: 0o700 })
  accessSync(join(dataDir, 'window'), constants.W_OK)
  app.setPath('userData', join(dataDir, 'window'))
  enableCompileCache(join(dataDir, 'window', 'compiled'))
} catch {
  // The window must still open, to say what is wrong with the directory.
}
declarePageScheme()
if (app.requestSingleInstanceLock()) void start()
else app.quit()
