import type { Command } from 'commander'

/** The subcommands, options or choices that may follow the words typed so far. */
export function nextWords(program: Command, typed: readonly string[], current: string): string[] {
  let command = program
  for (const word of typed) command = command.commands.find((child) => child.name() === word) ?? command
  const options = [...new Set([...command.options, ...program.options])]
  const waiting = options.find(({ long, short, required }) => required && [long, short].includes(typed.at(-1)))
  const flags = [...options.flatMap(({ long }) => long ?? []), '--help']
  const words = current.startsWith('-') ? flags : command.commands.map((child) => child.name())
  return (waiting ? (waiting.argChoices ?? []) : words).filter((word) => word.startsWith(current))
}

const BASH = `_windlass() {
  local IFS=$'\\n'
  COMPREPLY=($(windlass completion words -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _windlass windlass`

export const completionScripts = {
  bash: BASH,
  zsh: `autoload -U +X bashcompinit && bashcompinit\n${BASH.replace(':1:COMP_CWORD', ':1:$COMP_CWORD')}`,
  fish: `complete -c windlass -a '(set -l word (commandline -ct); windlass completion words -- (commandline -opc)[2..] "$word" 2>/dev/null)'`,
}
