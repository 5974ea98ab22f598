import { expect, test, vi } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { createMask } from './masking.ts'
import { stopLeftovers } from './process-tree.ts'
import { isAlive } from './testing/processes.ts'
import { runProcess } from './run-process.ts'

function python(code: string, secrets: string[] = []) {
  const seen: { log: string; mark?: string } = { log: '' }
  const cancel = new AbortController()
  const ended = runProcess(
    { file: 'python3', args: ['-c', `import os, signal, sys, time\n${code}`], cwd: scratchFolder(), env: {}, secrets },
    { signal: cancel.signal, output: (text) => (seen.log += text), started: (mark) => (seen.mark = mark) },
  )
  return { seen, cancel, ended }
}

test('keeps both streams in order, and masks a secret that arrives a byte at a time', async () => {
  const { seen, ended } = python(
    'print("out"); print("err", file=sys.stderr)\nfor b in "a sécret!".encode(): os.write(1, bytes([b])); time.sleep(0.005)\nsys.exit(3)',
    ['sécret'],
  )
  expect(await ended).toMatchObject({ status: 'failed', exitCode: 3 })
  expect(seen.log).toBe('out\nerr\na ********!\n')
})

test('a cancel also ends a child that has its own session and ignores SIGTERM', async () => {
  const { seen, cancel, ended } = python(
    'if os.fork() == 0:\n  os.setsid(); signal.signal(signal.SIGTERM, signal.SIG_IGN); print(os.getpid())\ntime.sleep(600)',
  )
  await vi.waitUntil(() => seen.log, 60_000)
  cancel.abort()
  expect((await ended).status).toBe('cancelled')
  expect(isAlive(Number(seen.log))).toBe(false)
})

test('a daemon that keeps the output open does not hold up the job', async () => {
  const { seen, ended } = python('child = os.fork()\nif child == 0: os.setsid(); time.sleep(100)\nelse: print(child)')
  expect((await ended).status).toBe('success')
  process.kill(Number(seen.log))
})

test('a leftover is known by its mark, even in a session of its own after its parent has ended', async () => {
  const { seen, ended } = python(
    'child = os.fork()\nif child == 0: os.setsid(); os.closerange(0, 4); time.sleep(100)\nelse: print(child)',
  )
  await ended
  await stopLeftovers(['of another job'])
  expect(isAlive(Number(seen.log))).toBe(true)
  await stopLeftovers([seen.mark!])
  expect(isAlive(Number(seen.log))).toBe(false)
})

test.each([
  [`a"b\\é`, String.raw`"a\"b\\\u00e9" "a\\\"b\\\\\\u00e9"`, '"********" "********"'],
  ["it's", `'it''s' 'it'"'"'s'`, "'********' '********'"],
  ['first line\r\nsecond line', 'second line\n"first line\\r\\nsecond line"', '********\n"********"'],
  ['32', '\u001b[0;32mport 32 of 1320', '\u001b[0;32mport ******** of 1320'],
])('masks %j however it is spelled', (secret, text, expected) => {
  expect(createMask([secret, ''])(text)).toBe(expected)
})
