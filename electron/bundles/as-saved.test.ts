import { execaSync } from 'execa'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { resourcePath } from '../platform/installation.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { readBundle } from './read.ts'

const ways = {
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with a byte-order mark': (text) => `\uFEFF${text}`,
  'with blank lines and an accented comment': (text, path) =>
    /\.ya?ml$/.test(path) ? `\n# Café\n\n${text}\n  \n` : text,
}

function savedCopy(source, save) {
  const files = readdirSync(source, { recursive: true })
    .filter((path) => statSync(join(source, path)).isFile())
    .flatMap((path) => {
      const inCopy = join('Mes données', basename(source), path)
      const litter = join(dirname(inCopy), `._${basename(path)}`)
      return [
        [inCopy, save(readFileSync(join(source, path), 'utf8'), path)],
        [litter, '\0\x05\x16\x07'],
      ]
    })
  return join(scratchFolder(Object.fromEntries(files)), 'Mes données', basename(source))
}

/** Where a thing stands in its file may differ; what it says may not. */
const content = (bundle) => JSON.parse(JSON.stringify(bundle, (key, item) => (key === 'line' ? undefined : item)))

describe.each(['shop', 'tdp/platform', 'banner', 'demo-baseline'])('%s', (name) => {
  const source = resourcePath('demo', name)

  test.each(Object.entries(ways))('saved %s, beside macOS litter, reads as the clean folder does', async (_, save) => {
    expect(content(await readBundle(savedCopy(source, save)))).toEqual(content(await readBundle(source)))
  })

  test('packed with a wrapping folder reads as the clean folder does', async () => {
    const copy = savedCopy(source, (text) => text)
    const archive = join(scratchFolder(), `${basename(source)}.tar.gz`)
    execaSync('tar', ['-czf', archive, '-C', dirname(copy), basename(copy)])
    expect(content(await readBundle(archive))).toEqual(content(await readBundle(source)))
  })
})
