import { join } from 'node:path'
import { execa } from 'execa'
import { packageRoot } from '../../electron/platform/installation.ts'
import type { Lab } from '../lab/lab.ts'

export const cliFile = join(packageRoot, 'out/cli.js')

/** Where and how the product runs in a test. */
export interface Setting {
  dataDir: string
  /** The product runs as this lab's console. */
  lab?: Lab | undefined
  env?: Record<string, string>
}

export interface CliResult {
  exitCode?: number | undefined
  stdout: string
  stderr: string
}

/** Tests never touch the developer's keychain. */
export function productVariables({ dataDir, env }: Setting): Record<string, string> {
  return { WINDLASS_DATA: dataDir, WINDLASS_KEY_STORE: 'file', ...env }
}

/** Runs the built `windlass` command to its end, whatever its exit status. */
export function runCli(setting: Setting, args: string[]): Promise<CliResult> {
  const command: [string, string[]] = [process.execPath, [cliFile, ...args]]
  const [file, allArgs] = setting.lab?.onConsole(...command) ?? command
  return execa(file, allArgs, { env: productVariables(setting), stdin: 'ignore', reject: false })
}
