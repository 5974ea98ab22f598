// usage: npm run screenshot -- [--data-dir DIR] [--dark] [--out FOLDER] ROUTE...
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { App } from './app.ts'

const { values, positionals: routes } = parseArgs({
  allowPositionals: true,
  options: {
    'data-dir': { type: 'string' },
    dark: { type: 'boolean' },
    out: { type: 'string', default: 'test-results/screenshots' },
  },
})

async function capture(app: App, route: string): Promise<string> {
  const path = resolve(values.out, `${route.replaceAll(/\W+/g, ' ').trim().replaceAll(' ', '-') || 'home'}.png`)
  await app.goTo(route)
  // No event says that a screen has finished loading and laying itself out.
  await app.page.waitForTimeout(1500)
  await app.page.screenshot({ path, animations: 'disabled' })
  return path
}

const scratch = mkdtempSync(join(tmpdir(), 'windlass-screenshot-'))
const app = await App.launch({ dataDir: values['data-dir'] ?? scratch })
try {
  await app.page.emulateMedia({ colorScheme: values.dark ? 'dark' : 'light' })
  for (const route of routes.length > 0 ? routes : ['/']) console.log(await capture(app, route))
  for (const error of app.rendererErrors) console.error(error)
} finally {
  await app.quit()
  rmSync(scratch, { recursive: true, force: true })
}
