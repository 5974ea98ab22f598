import type { Command } from 'commander'
import { completionScripts, nextWords } from '../completion.ts'
import { buildProgram } from '../program.ts'
import { perform, type Terminal } from '../terminal.ts'

async function printWords(terminal: Terminal, words: string[]): Promise<void> {
  const next = nextWords(await buildProgram(), words.slice(0, -1), words.at(-1) ?? '')
  terminal.print({ words: next }, next.join('\n'))
}

export function define(completion: Command): void {
  completion.description('shell completion: source <(windlass completion bash)')
  for (const [shell, script] of Object.entries(completionScripts)) {
    completion
      .command(shell)
      .description(`print the script for ${shell}`)
      .action(perform((terminal) => terminal.print({ script }, script)))
  }
  completion.command('words', { hidden: true }).argument('[words...]').action(perform(printWords))
}
