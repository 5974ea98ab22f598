import { Command, CommanderError } from 'commander'
import { parseArgs } from 'node:util'
import manifest from '../../package.json' with { type: 'json' }
import { toFailure } from '../../shared/problem.ts'
import { commands } from './commands/index.ts'
import { describeFailure, printable } from './text.ts'

/** With `only`, just that command is loaded, which keeps the start quick. */
export async function buildProgram(only?: string): Promise<Command> {
  const program = new Command('windlass')
    .description(`${manifest.description}. With no command, opens the console.`)
    .version(manifest.version)
    .option('--data-dir <dir>', 'where Windlass keeps its data (also WINDLASS_DATA)')
    .option('--json', 'print one JSON document and nothing else')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see how the command is used.')
    .exitOverride()
  const asked = Object.entries(commands).filter(([name]) => name === only)
  for (const [name, load] of asked.length > 0 ? asked : Object.entries(commands)) {
    const { define } = await load()
    define(program.command(name))
  }
  return program
}

function report(error: unknown, json: boolean): void {
  const misused = error instanceof CommanderError
  if (misused && error.exitCode === 0) return
  const failure = misused ? { code: 'usage', message: error.message, problems: [] } : toFailure(error)
  if (json) process.stdout.write(`${JSON.stringify({ error: failure })}\n`)
  else if (!misused) process.stderr.write(`${printable(describeFailure(toFailure(error)))}\n`)
  process.exitCode = misused ? 2 : 1
}

/** Sets `process.exitCode`: 0 done, 1 refused or failed, 2 wrong usage. */
export async function runCommand(args: string[]): Promise<void> {
  const options = { 'data-dir': { type: 'string' }, json: { type: 'boolean' } } as const
  const { values, positionals } = parseArgs({ args, options, strict: false })
  // A reader such as `head` may leave early; a run that this process owns must go on.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })
  const program = await buildProgram(positionals[0])
  await program.parseAsync(args, { from: 'user' }).catch((error: unknown) => report(error, values.json === true))
}
