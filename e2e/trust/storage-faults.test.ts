import { execa } from 'execa'
import { once } from 'node:events'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchFolder } from '../../electron/platform/testing/files.ts'
import { DATABASE_FILE } from '../../electron/store/key.ts'
import { hasNamespaces } from '../lab/lab.ts'
import { cliFile, productVariables } from '../support/cli.ts'

/** The `windlass` command, started through `wrapper`. */
function commandIn(dataDir: string, ...wrapper: string[]) {
  const options = { env: productVariables({ dataDir }), reject: false }
  const run = (...args: string[]) => execa('env', [...wrapper, process.execPath, cliFile, ...args], options)
  return {
    create: (name: string) => run('cluster', 'create', name),
    names: async () => JSON.parse((await run('api', 'clusters.list')).stdout).map(({ name }) => name),
  }
}

test.skipIf(!hasNamespaces)('a full disk is named, and loses nothing (needs root)', async () => {
  const disk = scratchFolder()
  const mount = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && exec cat'
  const holder = execa('unshare', ['--mount', '--propagation=private', 'sh', '-c', mount, disk])
  onTestFinished(async () => {
    holder.stdin.end()
    await holder
  })
  await once(holder.stdout, 'data')
  const { create, names } = commandIn(join(disk, 'data'), 'nsenter', '--mount', `--target=${holder.pid}`)
  await create('kept')
  const filler = `/proc/${holder.pid}/root${disk}/filler`
  expect(() => writeFileSync(filler, Buffer.alloc(5_000_000))).toThrow('ENOSPC')

  expect(await create('refused')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('is full') })
  rmSync(filler)
  await create('later')
  expect(await names()).toEqual(['kept', 'later'])
})

test('a read-only directory is named, and loses nothing', async () => {
  const dataDir = scratchFolder()
  // Root may write anywhere. The other user keeps the right to read, since the checkout may lie in root's home.
  const asNobody = ['setpriv', '--reuid=65534', '--inh-caps=+dac_read_search', '--ambient-caps=+dac_read_search']
  const { create, names } = commandIn(dataDir)
  await create('kept')
  await execa('chmod', ['-R', 'a-w', dataDir])
  const refused = await commandIn(dataDir, ...(process.getuid!() === 0 ? asNobody : [])).create('refused')
  await execa('chmod', ['-R', 'u+w', dataDir])

  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(`${dataDir} cannot be written to`) })
  expect(await names()).toEqual(['kept'])
})

test('a damaged database is named, and left as it is', async () => {
  const dataDir = scratchFolder()
  const [{ create }, file] = [commandIn(dataDir), join(dataDir, DATABASE_FILE)]
  await create('kept')
  const whole = readFileSync(file)
  const damages = [
    Buffer.from(whole).fill(7, 0, 100),
    Buffer.from(whole).fill(7, whole.length / 2),
    whole.subarray(0, 10_000),
  ]
  for (const damaged of damages) {
    writeFileSync(file, damaged)
    expect(await create('refused')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('is damaged') })
    expect(readFileSync(file).equals(damaged)).toBe(true)
  }
})
