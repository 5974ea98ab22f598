import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { _electron, type ConsoleMessage, type ElectronApplication, type Page } from '@playwright/test'
import { packageRoot } from '../../electron/platform/installation.ts'
import type { Bridge } from '../../shared/bridge.ts'
import type { Call } from '../../shared/contract/index.ts'
import { describeProblem } from '../../shared/problem.ts'
import { hasNamespaces } from '../lab/lab.ts'
import { productVariables, type Setting } from './cli.ts'
import { displayVariables } from './display.ts'

const quitPatienceMs = 20_000

export function electronPath(): string {
  const privateCopy = join(packageRoot, '.tools/electron')
  if (existsSync(privateCopy)) process.env.ELECTRON_OVERRIDE_DIST_PATH ??= privateCopy
  return createRequire(import.meta.url)('electron') as string
}

export async function launchElectron(setting: Setting, appRoot = packageRoot): Promise<ElectronApplication> {
  const env = {
    ...(process.env as Record<string, string>),
    ...(await displayVariables()),
    ...productVariables(setting),
  }
  const { lab } = setting
  const options = { args: [appRoot], timeout: 90_000 }
  if (!lab || !hasNamespaces) return _electron.launch({ ...options, executablePath: electronPath(), env })
  return _electron.launch({
    ...options,
    executablePath: join(import.meta.dirname, 'electron-in-lab.sh'),
    env: {
      ...env,
      LAB_COMMAND: lab.onConsole(electronPath()).flat().join('\n'),
      LAB_INSPECT_PORT: String(await lab.exposeConsolePort()),
      LAB_DEVTOOLS_PORT: String(await lab.exposeConsolePort()),
    },
  })
}

/** The real, built app. `electron` and `page` are replaced by a restart. */
export class App {
  electron!: ElectronApplication
  page!: Page
  /** What the page has thrown or logged as an error, across restarts. */
  readonly rendererErrors = new Set<string>()
  readonly #setting: Setting
  #isRunning = false

  private constructor(setting: Setting) {
    this.#setting = setting
  }

  static async launch(setting: Setting): Promise<App> {
    const app = new App(setting)
    await app.start()
    return app
  }

  /** Calls a contract method through the page's own bridge, and throws if it is refused. */
  readonly call: Call = async (name, input) => {
    // As JSON, since Playwright's types cannot follow recursive values.
    const result = await this.page.evaluate(
      ([method, json]) => (window as unknown as { windlass: Bridge }).windlass.call(method, JSON.parse(json)),
      [name, JSON.stringify(input)] as [string, string],
    )
    if (result.ok) return result.value as never
    throw new Error([`${name}: ${result.error.message}`, ...result.error.problems.map(describeProblem)].join('\n'))
  }

  /** What native open and save dialogs answer from now on. With no paths they are dismissed. */
  async answerPathDialog(...paths: string[]): Promise<void> {
    await this.electron.evaluate(({ dialog }, filePaths) => {
      const canceled = filePaths.length === 0
      dialog.showOpenDialog = () => Promise.resolve({ canceled, filePaths })
      dialog.showSaveDialog = () => Promise.resolve({ canceled, filePath: filePaths[0] ?? '' })
    }, paths)
  }

  /** Opens a screen by its route, such as `/runs`. */
  async goTo(route: string): Promise<void> {
    await this.page.evaluate((path) => void (location.hash = path), route)
  }

  /** Starts the app again after `quit` or `crash`, on the same data directory. */
  async start(): Promise<Page> {
    this.electron = await launchElectron(this.#setting)
    this.#isRunning = true
    this.electron.process().once('exit', () => (this.#isRunning = false))
    this.page = await this.electron.firstWindow({ timeout: 90_000 })
    this.page.setDefaultTimeout(30_000)
    await this.#collectErrors()
    await this.page.waitForURL('windlass://**')
    return this.page
  }

  /** Quits as an operator would. Runs under way are stopped, and an app that stays is killed. */
  async quit(): Promise<void> {
    if (!this.#isRunning) return
    const impatience = setTimeout(() => void this.crash(), quitPatienceMs)
    await this.answerMessageBox('Stop them and quit').catch(() => {})
    await this.electron.close().finally(() => clearTimeout(impatience))
  }

  /** From now on every native message box is answered with this button, or with its first. */
  async answerMessageBox(button: string): Promise<void> {
    await this.electron.evaluate(({ dialog }, label) => {
      dialog.showMessageBox = async (...args: unknown[]) => {
        const { buttons = [] } = args.at(-1) as { buttons?: string[] }
        return { response: Math.max(0, buttons.indexOf(label)), checkboxChecked: false }
      }
    }, button)
  }

  /** Kills the main process, which gets no chance to clear up. */
  async crash(): Promise<void> {
    const main = this.electron.process()
    if (main.kill('SIGKILL')) await once(main, 'exit')
  }

  async restart(): Promise<Page> {
    await this.quit()
    return this.start()
  }

  async #collectErrors(): Promise<void> {
    const thrown = (error: Error): unknown => this.rendererErrors.add(error.stack || error.message)
    const logged = (message: ConsoleMessage): unknown =>
      message.type() === 'error' && this.rendererErrors.add(message.text())
    this.page.on('pageerror', thrown).on('console', logged)
    for (const error of await this.page.pageErrors()) thrown(error)
    for (const message of await this.page.consoleMessages()) logged(message)
  }
}
