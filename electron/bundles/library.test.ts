import { execaSync } from 'execa'
import {
  appendFileSync,
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { bundles } from '../store/schema/bundles.ts'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { bundleRoot, loadBundle, pruneCopies, sourceState } from './library.ts'
import { readBundle } from './read.ts'

const definition = '- type: cluster\n  name: shop\n  version: 1.0\n'

function pack(folder, ...args) {
  const archive = join(scratchFolder(), 'my bundle.bin')
  execaSync('tar', ['-cf', archive, '-C', folder, ...args])
  return archive
}

const mentioning = (pattern) => ({ problems: [expect.objectContaining({ message: expect.stringMatching(pattern) })] })

test('the stored copy keeps modes and links, drops litter, and does not follow edits of the folder', async () => {
  const store = scratchStore()
  const folder = scratchFolder({
    'config.yaml': definition,
    'bin/run': 'one',
    '.git/config.yaml': '[',
    '._config.yaml': '\0',
  })
  chmodSync(join(folder, 'bin/run'), 0o755)
  symlinkSync(join(folder, 'bin/run'), join(folder, 'run'))
  const bundle = await loadBundle(store, folder)
  const root = bundleRoot(store, bundle)
  expect(readdirSync(root)).toEqual(['bin', 'config.yaml', 'run'])
  expect(statSync(join(root, 'bin/run')).mode & 0o777).toBe(0o755)
  expect(readlinkSync(join(root, 'run'))).toBe('bin/run')

  utimesSync(join(folder, 'bin/run'), 1, 1)
  expect(await sourceState(bundle)).toBe('same')
  appendFileSync(join(folder, 'bin/run'), ' two')
  expect(await sourceState(bundle)).toBe('changed')
  expect(readFileSync(join(root, 'run'), 'utf8')).toBe('one')

  await expect(loadBundle(store, folder)).rejects.toThrow('shop 1.0 is already loaded')
  pruneCopies(store)
  expect(readdirSync(join(store.dataDir, 'bundles'))).toEqual([bundle.digest])
})

test('a refused bundle leaves nothing behind', async () => {
  const store = scratchStore()
  await expect(
    loadBundle(store, scratchFolder({ 'config.yaml': `${definition}  colour: red\n` })),
  ).rejects.toMatchObject({
    problems: [{ file: 'config.yaml', line: 4 }],
  })
  expect(store.db.select().from(bundles).all()).toEqual([])
  expect(readdirSync(join(store.dataDir, 'bundles'))).toEqual([])
})

describe('archives', () => {
  test.each(['--no-auto-compress', '--gzip', '--bzip2', '--xz'])(
    'tar %s with a wrapping folder',
    async (compression) => {
      const archive = pack(scratchFolder({ 'shop 1/config.yaml': definition, '._shop 1': '\0' }), compression, '.')
      expect(await readBundle(archive)).toMatchObject({ kind: 'adcm', name: 'shop', version: '1.0' })
    },
  )

  test('a signed bundle is read from its inner archive', async () => {
    const inner = readFileSync(pack(scratchFolder({ 'config.yaml': definition }), '--gzip', '.'))
    expect(await readBundle(pack(scratchFolder({ 'shop.tgz': inner, 'shop.tgz.sig': 'x' }), '.'))).toMatchObject({
      name: 'shop',
    })
  })

  test('a wrapping folder stays when paths are spelled with it', async () => {
    const folder = scratchFolder({ 'shop/config.yaml': `${definition}  license: shop/EULA\n`, 'shop/EULA': 'Terms' })
    expect((await readBundle(pack(folder, '.'))).prototypes).toMatchObject([{ license: { text: 'Terms' } }])
  })

  test('no member or link reaches outside', async () => {
    const outside = scratchFolder()
    const folder = scratchFolder({ 'config.yaml': definition, planted: 'x' })
    await expect(
      readBundle(pack(folder, '-P', '--transform=s,planted,../planted,', 'config.yaml', 'planted')),
    ).rejects.toMatchObject(mentioning(/outside/))
    symlinkSync(outside, join(folder, 'door'))
    await expect(readBundle(folder)).rejects.toMatchObject(mentioning(/outside/))
    await expect(
      readBundle(pack(folder, '--transform=s,planted,door/planted,', 'config.yaml', 'door', 'planted')),
    ).rejects.toMatchObject({ code: 'invalid' })
    expect(existsSync(join(outside, 'planted'))).toBe(false)
  })

  test('what is not a whole tar archive is named as such', async () => {
    const archive = pack(scratchFolder({ 'config.yaml': definition }), '--gzip', '.')
    writeFileSync(archive, readFileSync(archive).subarray(0, 60))
    await expect(readBundle(archive)).rejects.toMatchObject(mentioning(/not a whole/))
    writeFileSync(archive, 'PK\x03\x04rest')
    await expect(readBundle(archive)).rejects.toMatchObject(mentioning(/zip/))
    writeFileSync(archive, '')
    await expect(readBundle(archive)).rejects.toMatchObject({ code: 'invalid' })
  })
})
