import { chmodSync, mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { chooseAnsible, forgetInstallations, listInstallations, requireAnsible, usualAnsible } from './installations.ts'

async function linkedAnsible(folder: string) {
  mkdirSync(join(folder, 'bin'))
  symlinkSync(await requireAnsible(scratchStore()), join(folder, 'bin/ansible-playbook'))
  return join(folder, 'bin/ansible-playbook')
}

test("finds the Ansible that only the login shell's PATH has", async () => {
  const home = scratchFolder({ '.profile': 'echo Welcome\nPATH="$HOME/bin:$PATH"\n' })
  const linked = await linkedAnsible(home)
  for (const [name, value] of Object.entries({ HOME: home, SHELL: '/bin/sh', PATH: home })) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  forgetInstallations()
  expect(await usualAnsible(scratchStore())).toBe(linked)
})

test('a chosen installation is checked first, and missed when it goes', async () => {
  const [store, folder] = [scratchStore(), scratchFolder({ other: '#!/bin/sh\necho hello' })]
  chmodSync(join(folder, 'other'), 0o755)
  await expect(chooseAnsible(store, join(folder, 'other'))).rejects.toThrow(/does not answer as ansible-playbook/)
  const path = await linkedAnsible(folder)
  await chooseAnsible(store, folder)
  expect((await listInstallations(store))[0]).toMatchObject({
    path,
    version: expect.stringMatching(/^2\.\d+/),
    problem: null,
  })
  rmSync(path)
  await expect(requireAnsible(store)).rejects.toThrow(`Ansible is no longer at ${path}.`)
})
