import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { hasNamespaces, type Lab, labPassword, labUsers, startLab } from './lab.ts'

const patiently = { timeout: 60_000 }

test('labs run side by side, and each host has its own home', async () => {
  await using first = await startLab({ hosts: 2 })
  await using second = await startLab({ hosts: 1, roundTripMs: 30 })
  const hosts = [...first.hosts, ...second.hosts]
  await Promise.all(hosts.map((host, index) => host.run(`echo ${index} > "$HOME/mark"`)))
  expect(hosts.map((host) => readFileSync(join(host.home, 'mark'), 'utf8'))).toEqual(['0\n', '1\n', '2\n'])
})

describe.skipIf(!hasNamespaces)('in namespaces', () => {
  let lab: Lab
  beforeAll(async () => {
    lab = await startLab({ hosts: 2, zones: true })
  })
  afterAll(() => lab.stop())

  test('a zone is reached only through its execution node', async () => {
    const dial = `echo > /dev/tcp/${lab.host('a1').labAddress}/22`
    await expect(execa(...lab.onConsole('bash', ['-c', dial]))).rejects.toThrow('Network is unreachable')
    await expect(lab.host('xb').run(dial)).rejects.toThrow('Network is unreachable')
    const { stdout } = await execa(...lab.onConsole('ssh', ['-F', lab.sshConfigFile, 'a1', 'hostname']))
    expect(stdout).toBe('a1')
  })

  test('a process on the console shares the identity and the shim of the console node', async () => {
    const script = 'cat /proc/sys/kernel/random/boot_id; echo ~root; readlink /run/lab-node'
    const { stdout } = await execa(...lab.onConsole('bash', ['-c', script]))
    expect(stdout).toBe(await lab.host('console').run(script))
    expect(stdout).not.toContain(readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'))
  })

  test("accounts and system files are the host's own", async () => {
    const host = lab.host('h1')
    const login = ['-F', lab.sshConfigFile, '-o', 'BatchMode=no', '-o', 'PubkeyAuthentication=no']
    const sudo = `echo '${labPassword}' | sudo -S touch /etc/windlass-lab-mark`
    await execa('sshpass', ['-p', labPassword, 'ssh', ...login, `${labUsers.sudoWithPassword}@h1`, sudo])
    await host.run('test -e /etc/windlass-lab-mark')
    await lab.host('h2').run('test ! -e /etc/windlass-lab-mark')
    expect(existsSync('/etc/windlass-lab-mark')).toBe(false)
    expect(await host.run('sudo -n id -u', labUsers.sudoWithoutPassword)).toBe('0')
    await expect(host.run('sudo -n true', labUsers.sudoRequiringTty)).rejects.toThrow('must have a tty')
  })

  test('a reboot follows the shim mode', async () => {
    const host = lab.host('b1')
    const before = host.bootId
    await host.verifyShim()
    host.setShimMode('fails')
    await expect(host.run('shutdown -r 0')).rejects.toThrow('denied')
    host.setShimMode('ignores')
    await host.run('shutdown -r 0')
    expect(await host.run('cat /proc/sys/kernel/random/boot_id')).toBe(before)
    host.setShimMode('normal')
    await host.run('shutdown -r 0')
    await expect.poll(() => host.run('cat /proc/sys/kernel/random/boot_id'), patiently).not.toBe(before)
    await host.verifyShim()
    host.setShimMode('never-returns')
    await host.run('shutdown -r 0')
    await expect.poll(() => host.run('true').catch(() => 'down'), patiently).toBe('down')
    await host.powerOn()
    expect(host.shutdownCalls).toHaveLength(4)
  })

  test('a changed host key is noticed', async () => {
    await lab.host('h2').changeHostKey()
    await expect(lab.host('h2').run('true')).rejects.toThrow('IDENTIFICATION HAS CHANGED')
  })

  test('a lab ends with the process that started it', async () => {
    const script = `
      import { spawn } from 'node:child_process'
      import { startLab } from ${JSON.stringify(join(import.meta.dirname, 'lab.ts'))}
      const lab = await startLab({ hosts: 1 })
      const sleeper = spawn(...lab.onConsole('sh', ['-c', 'echo; exec sleep 600']))
      sleeper.stdout.on('data', () => {
        console.log(JSON.stringify([lab.keyFile, sleeper.pid]))
        process.kill(process.pid, 'SIGKILL')
      })`
    const { stdout } = await execa(process.execPath, ['--input-type=module', '-e', script], { reject: false })
    const [keyFile, sleeper] = JSON.parse(stdout) as [string, number]
    await expect.poll(() => existsSync(dirname(keyFile)), patiently).toBe(false)
    await expect.poll(() => existsSync(`/proc/${sleeper}/ns/net`), patiently).toBe(false)
  })
})
