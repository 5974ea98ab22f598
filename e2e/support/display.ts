import { spawn } from 'node:child_process'
import { once } from 'node:events'
import type { Socket } from 'node:net'

let virtualDisplay: Promise<string> | undefined

async function startXvfb(): Promise<string> {
  const options = ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset']
  // The kernel ends the server when this process ends, however that happens.
  const server = spawn('setpriv', ['--pdeathsig', 'TERM', 'Xvfb', ...options], { stdio: ['ignore', 'pipe', 'ignore'] })
  const output = server.stdout as Socket
  const [number] = await Promise.race([once(output, 'data'), once(output, 'end')])
  if (!number) throw new Error('There is no display, and Xvfb did not start. Install the package xvfb.')
  server.unref()
  output.unref()
  return `:${String(number).trim()}`
}

/** The variables that give a window somewhere to open: none on a desktop, and otherwise this process's own Xvfb. */
export async function displayVariables(): Promise<Record<string, string>> {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return {}
  virtualDisplay ??= startXvfb()
  return { DISPLAY: await virtualDisplay }
}
