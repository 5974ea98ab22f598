import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'

const definition = `
- type: cluster
  name: shop
  version: 1
  actions:
    deploy:
      display_name: Deploy
      type: task
      states: { available: [created], on_success: installed, on_fail: broken }
      scripts:
        - { name: Install, script: install.py, script_type: python }
        - { name: Smoke test, script: smoke.py, script_type: python }
        - { name: Start, script: start.py, script_type: python }
`

test('a failed run is resumed with a skip in the window, and again in the terminal', async ({
  app,
  page,
  call,
  cli,
  folder,
}) => {
  const busy = join(folder({ busy: '' }), 'busy')
  const path = folder({
    'config.yaml': definition,
    'install.py': 'print("Packages are in place")',
    'smoke.py': 'raise SystemExit(1)',
    'start.py': `import os\nraise SystemExit(os.path.exists(${JSON.stringify(busy)}))`,
  })
  const bundle = await call('bundles.load', { path })
  const cluster = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
  const { runId } = await call('runs.launch', { request: { kind: 'action', objectId: cluster.id, action: 'deploy' } })
  await app.goTo(`/runs/${runId}`)
  const resume = page.getByRole('button', { name: 'Resume', exact: true })
  const outcome = page.getByRole('region', { name: 'Outcome' })

  await test.step('the dialog keeps what succeeded, and wants a reason for a skip', async () => {
    await resume.click()
    const dialog = page.getByRole('dialog')
    await expect(dialog).toContainText(`Resumes run #${runId}, keeping 1 step`)
    await dialog.getByRole('combobox', { name: 'Skip steps' }).click()
    await page.getByRole('option', { name: 'Smoke test' }).click()
    await page.keyboard.press('Tab')
    await expect(dialog.getByRole('button', { name: 'Run', exact: true })).toBeDisabled()
    await dialog.getByLabel('Reason for skipping').fill('Tested by hand')
    await expect(dialog.getByRole('button', { name: 'Smoke test Skipped: Tested by hand' })).toBeVisible()
    expect(await accessibilityFindings(page)).toEqual([])
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
  })

  await test.step('the new run leads to the earlier log and run', async () => {
    await expect(outcome).toContainText('Start failed')
    const dock = page.getByRole('region', { name: 'Step', exact: true })
    await page.getByRole('button', { name: /^Smoke test Skipped/ }).click()
    await expect(dock).toContainText(/Skipped by .+: Tested by hand/)
    await page.getByRole('button', { name: `Install Kept from run ${runId}` }).click()
    await expect(dock).toContainText('Packages are in place')
    await outcome.getByRole('link', { name: `run #${runId}` }).click()
    await expect(outcome).toContainText(`Resumed as run #${runId + 1}`)
    await expect(resume).toBeHidden()
  })

  await test.step('the terminal previews and follows a resume', async () => {
    rmSync(busy)
    const next = String(runId + 1)
    expect((await cli('run', 'resume', next, '--preview', '--failed-hosts')).stdout).toContain(
      '“Start” cannot be limited',
    )
    expect((await cli('run', 'resume', next)).stdout).toContain('success')
  })
})
