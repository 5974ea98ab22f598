import type { Command } from 'commander'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { contract } from '../../../shared/contract/index.ts'
import type { Method } from '../../../shared/contract/method.ts'
import { unwrap } from '../../../shared/problem.ts'
import { byCodePoint } from '../../../shared/words.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

const methods = new Map<string, Method>(Object.entries(contract))

function listMethods(terminal: Terminal): void {
  const rows = [...methods]
    .map(([name, { about, type, access }]) => ({ name, about, type, access }))
    .sort((left, right) => byCodePoint(left.name, right.name))
  terminal.print({ methods: rows }, () => table(rows, { method: (row) => row.name, about: (row) => row.about }))
}

function schemasOf({ about, input, output }: Method): unknown {
  return {
    about,
    input: z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }),
    output: z.toJSONSchema(output, { unrepresentable: 'any' }),
  }
}

export function define(command: Command): void {
  command
    .description('call any method of the console')
    .argument('[method]', 'for example clusters.list')
    .argument('[input]', 'the input as JSON, or - to read it from standard input (use that for secrets)')
    .option('--list', 'name every method')
    .option('--schema', "print the method's input and output as JSON Schema")
    .action(
      perform(
        async (
          terminal,
          name: string | undefined,
          input: string | undefined,
          options: { list?: true; schema?: true },
        ) => {
          if (options.list) return listMethods(terminal)
          const method = methods.get(name ?? '')
          if (!name || !method)
            return command.error(`error: ${name ? `there is no method named ${name}` : 'name a method'}; see --list`)
          const output = options.schema
            ? schemasOf(method)
            : await callMethod(terminal, name, await readInput(command, input))
          terminal.print(output, () => JSON.stringify(output, null, 2))
        },
      ),
    )
}

async function readInput(command: Command, argument = '{}'): Promise<unknown> {
  const json = argument === '-' ? await text(process.stdin) : argument
  try {
    return JSON.parse(json)
  } catch {
    return command.error('error: the input is not JSON; quote it for the shell, as in \'{"id": 1}\'')
  }
}

async function callMethod(terminal: Terminal, method: string, input: unknown): Promise<unknown> {
  return unwrap(await terminal.connection.request({ method, input }))
}
