import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/fixtures.ts'

test('the window: locked down, with menus, and closed during a run', async ({ app, page, call, cli, folder }) => {
  const gate = join(folder(), 'go')
  const bundle = await call('bundles.load', {
    path: folder({
      'config.yaml':
        '- {type: cluster, name: app, version: 1, actions: {wait: {type: job, masking: , script: wait.py, script_type: python}}}',
      'wait.py': `import os, time\nwhile not os.path.exists(${JSON.stringify(gate)}): time.sleep(0.05)`,
    }),
  })
  const { id: objectId } = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
  const { runId } = await call('runs.launch', { request: { kind: 'action', objectId, action: 'wait' } })
  const inMain = (work, argument?) => app.electron.evaluate(work, argument)
  const windowCount = () => inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)
  const closeWindow = () => inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close())

  await test.step('the page has no Node and opens no window', async () => {
    expect(await page.evaluate(() => [typeof require, typeof process, window.open('about:blank')])).toEqual([
      'undefined',
      'undefined',
      null,
    ])
  })

  await test.step('the Go menu', async () => {
    const choose = (label) =>
      inMain(
        ({ Menu }, wanted) =>
          Menu.getApplicationMenu()
            .items.find((item) => item.label === 'Go')
            .submenu.items.find((item) => item.label === wanted)
            .click(),
        label,
      )
    await choose('Bundles')
    await expect(page.getByRole('heading', { name: 'Bundles', level: 1 })).toBeVisible()
    await choose('Runs')
    await expect(page.getByRole('heading', { name: 'Runs', level: 1 })).toBeVisible()
    await choose('Back')
    await expect(page.getByRole('heading', { name: 'Bundles', level: 1 })).toBeVisible()
  })

  await test.step('the run outlives the window, and its end is announced', async () => {
    await app.answerMessageBox('Keep the window open')
    await closeWindow()
    expect(await windowCount()).toBe(1)
    await app.answerMessageBox('Close, and let them finish')
    await closeWindow()
    await expect.poll(windowCount).toBe(0)
    const announced = join(folder(), 'announced')
    await inMain(({ Notification }, path) => {
      Notification.prototype.show = function () {
        process.getBuiltinModule('node:fs').writeFileSync(path, this.title)
      }
    }, announced)
    const exited = once(app.electron.process(), 'exit')
    writeFileSync(gate, '')
    await exited
    expect(readFileSync(announced, 'utf8')).toBe('wait on prod: succeeded')
    expect(JSON.parse((await cli('api', 'runs.get', JSON.stringify({ runId }))).stdout).status).toBe('success')
  })
})
