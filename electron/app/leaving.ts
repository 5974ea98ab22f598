import { app, BrowserWindow, dialog } from 'electron'
import { counted } from '../../shared/words.ts'
import type { Connection } from '../api/connection.ts'

const CHOICES = { stay: 'Keep the window open', background: 'Close, and let them finish', stop: 'Stop them and quit' }
type Choice = keyof typeof CHOICES

/** Not the blocking kind of dialog, which would also hold up the runs. */
async function ask(window: BrowserWindow, runCount: number): Promise<Choice> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: `${counted(runCount, 'run is', 'runs are')} under way.`,
    detail: 'Windlass can carry on without a window, and quit when they have ended. Start it again to watch them.',
    buttons: Object.values(CHOICES),
    defaultId: 0,
    cancelId: 0,
  })
  return Object.keys(CHOICES)[response] as Choice
}

/** Closing the window during a run asks first. However the process ends, the data directory is closed in good order. */
export function leaveCarefully(connection: Connection): void {
  let choice: Choice | undefined

  function quitIfDone(): void {
    const mustStay = choice === 'background' && connection.ownRunIds().length > 0
    if (!mustStay && BrowserWindow.getAllWindows().length === 0) app.quit()
  }
  function leave(): void {
    void connection.close('stop-runs').finally(() => app.exit())
  }

  app.on('browser-window-created', (_event, window) => {
    let agreed = false
    choice = undefined
    window.on('close', (event) => {
      const runCount = connection.ownRunIds().length
      if (runCount === 0 || agreed) return void (agreed = false)
      event.preventDefault()
      void ask(window, runCount).then((answer) => {
        choice = answer
        agreed = answer !== 'stay'
        if (agreed) window.close()
      })
    })
  })
  app.on('window-all-closed', quitIfDone)
  connection.subscribe(() => choice === 'background' && setImmediate(quitIfDone))
  app.on('will-quit', (event) => {
    event.preventDefault()
    if (choice !== 'background' || connection.ownRunIds().length === 0) leave()
  })
  // Nobody is there to answer a question when the session ends.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, leave)
}
