import { app } from 'electron'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { connect } from '../api/connection.ts'
import { chooseDataDir } from '../platform/data-dir.ts'
import { takeToken } from '../platform/token.ts'
import { bridgeToPage } from './ipc.ts'
import { declarePageScheme, servePage } from './page-scheme.ts'
import { lockDown } from './security.ts'
import { showWindow } from './window.ts'

const { values } = parseArgs({
  args: process.argv.slice(1),
  options: { 'data-dir': { type: 'string' } },
  strict: false,
})
const dataDir = chooseDataDir(values['data-dir'] as string | undefined)

function start(): void {
  const connection = connect(dataDir, takeToken())
  lockDown()
  servePage()
  bridgeToPage(connection)
  showWindow()
  // Opens the store while the page loads. A failure reaches the page with its first request.
  connection.isOwner().catch(() => {})

  app.on('second-instance', showWindow).on('activate', showWindow)
  app.once('will-quit', (event) => {
    event.preventDefault()
    void connection.close('stop-runs').finally(() => app.exit())
  })
}

// Chromium's profile lives in the data directory, so each directory has one window and its own remembered layout.
mkdirSync(dataDir, { recursive: true, mode: 0o700 })
app.setPath('userData', join(dataDir, 'window'))
declarePageScheme()
if (app.requestSingleInstanceLock()) void app.whenReady().then(start)
else app.quit()
