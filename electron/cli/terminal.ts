import type { Command } from 'commander'
import type { Call } from '../../shared/contract/index.ts'
import { connect, type Connection } from '../api/connection.ts'
import { chooseDataDir } from '../platform/data-dir.ts'
import { takeToken } from '../platform/token.ts'
import { printable } from './text.ts'

/** What a command works with. The data directory is opened only if the command calls the console. */
export interface Terminal {
  json: boolean
  dataDir: string
  call: Call
  connection: Connection
  /** The command's one result: `value` under `--json`, otherwise `text`. */
  print: (value: unknown, text: string | (() => string)) => void
  /** Progress goes to standard error, so that standard output holds only the result. */
  note: (text: string) => void
  /** Exit with status 1 once the result is printed. */
  fail: () => void
}

/** Turns a function of the terminal and commander's arguments and options into a commander action. */
export function perform<Args extends unknown[]>(
  work: (terminal: Terminal, ...args: Args) => void | Promise<void>,
): (this: Command, ...args: unknown[]) => Promise<void> {
  return async function (...args) {
    const { json = false, dataDir: given } = this.optsWithGlobals<{ json?: boolean; dataDir?: string }>()
    const dataDir = chooseDataDir(given)
    const connection = connect(dataDir, takeToken())
    const terminal: Terminal = {
      json,
      dataDir,
      connection,
      call: connection.call,
      print(value, text) {
        const output = json ? JSON.stringify(value) : printable(typeof text === 'string' ? text : text())
        if (output) process.stdout.write(`${output}\n`)
      },
      note: (text) => void process.stderr.write(`${printable(text)}\n`),
      fail: () => void (process.exitCode = 1),
    }
    // A command that follows a run takes the first Ctrl+C for itself, by listening too.
    const interrupt = (signal: NodeJS.Signals): void => {
      if (process.listenerCount(signal) === 1) void connection.close('stop-runs').finally(() => process.exit(1))
    }
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.prependListener(signal as NodeJS.Signals, interrupt)
    try {
      await work(terminal, ...(args as Args))
    } finally {
      await connection.close('after-runs')
    }
  }
}
