import { chromium, expect, test } from '@playwright/test'
import { execa } from 'execa'
import { chmodSync, mkdirSync, mkdtempDisposableSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { packageRoot } from '../electron/platform/installation.ts'
import { displayVariables } from './support/display.ts'

test.skip(process.platform !== 'linux', 'This builds the Linux package.')

const NOBODY = 65534

test('the Linux package runs the demo for an ordinary user, sandboxed and offline, and has the command', async () => {
  test.slow()
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'windlass-package-'))
  chmodSync(scratch.path, 0o755)
  await execa(join(packageRoot, 'scripts/package'), ['--linux', 'dir', `-c.directories.output=${scratch.path}`])
  const unpacked = join(scratch.path, 'linux-unpacked')
  const home = join(scratch.path, 'home')
  mkdirSync(home)
  chmodSync(home, 0o777)
  // Ansible would otherwise use the account's own home folder, and nobody has none.
  const variables = { HOME: home, ANSIBLE_REMOTE_TEMP: join(home, 'tmp'), WINDLASS_KEY_STORE: 'file' }
  const env = { PATH: '/usr/bin:/bin', ...variables, ...(await displayVariables()) }
  const asUser = execa({
    env,
    extendEnv: false,
    cwd: home,
    ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }),
  })
  const netLog = join(home, 'net.json')

  // The inspector that Playwright's Electron launcher needs is fused off, so the page is driven as a browser's.
  const app = asUser(join(unpacked, 'windlass'), ['--remote-debugging-port=0', `--log-net-log=${netLog}`], {
    reject: false,
  })
  try {
    const endpoint = await new Promise((resolve, reject) => {
      app.stderr.on('data', (chunk) => /ws:\S+/.exec(chunk)?.forEach(resolve))
      void app.then(({ stderr }) => reject(new Error(stderr)))
    })
    const [context] = (await chromium.connectOverCDP(endpoint)).contexts()
    const page = context.pages()[0] ?? (await context.waitForEvent('page'))
    await page.getByRole('button', { name: 'Run the demo' }).click()
    await expect(page.getByRole('status', { name: 'Run status' })).toHaveText(/Succe/, { timeout: 90_000 })

    const filtersOf = (pid) => Number(/^Seccomp_filters:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1])
    const { processInfo } = await (await context.browser().newBrowserCDPSession()).send('SystemInfo.getProcessInfo')
    expect(filtersOf(processInfo.find(({ type }) => type === 'renderer').id)).toBeGreaterThan(filtersOf(app.pid))
    const { stdout } = await asUser(join(unpacked, 'resources/bin/windlass'), ['run', 'list', '--json'])
    expect(JSON.parse(stdout).runs).toMatchObject([{ status: 'success' }])
  } finally {
    app.kill()
    await app
  }
  expect(readFileSync(netLog, 'utf8').match(/"url":"https?:[^"]*/g)).toBeNull()
})
