import { app } from 'electron'

// A package has no Node of its own, so its `windlass` command is this program, started with `--command -- ARGS`.
if (app.commandLine.hasSwitch('command')) {
  const { runCommand } = await import('../cli/program.ts')
  app.dock?.hide()
  void runCommand(process.argv.slice(process.argv.indexOf('--') + 1)).then(() => {
    process.stdout.write('', () => app.exit(Number(process.exitCode ?? 0)))
  })
} else await import('./console.ts')
