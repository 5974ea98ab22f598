import { Option, type Command } from 'commander'
import { resolve } from 'node:path'
import type { PluginReport } from '../../shared/contract/plugins.ts'
import { NEWEST_PACKAGE_VERSION, packageVersion, type PackageVersion } from '../../shared/plugins.ts'
import { describeProblem, toResult } from '../../shared/problem.ts'
import { perform, type Terminal } from './terminal.ts'
import { describeFailure } from './text.ts'

const VERBS = {
  create: 'write the skeleton of a plugin into a new folder, which gives it its name',
  check: 'check a plugin and list every error, without running its code',
  build: 'run its pre_build_hook, check it, and pack it as a .fp archive or an RPM',
}

type Verb = keyof typeof VERBS
type BuilderOptions = Partial<Record<Verb, string>> & { packageVersion?: PackageVersion }

const verbs = Object.keys(VERBS) as Verb[]

function noteWarnings(terminal: Terminal, { warnings }: PluginReport): void {
  for (const warning of warnings) terminal.note(`warning: ${describeProblem(warning)}`)
}

const work: Record<Verb, (terminal: Terminal, folder: string, format: PackageVersion) => Promise<void>> = {
  async create(terminal, folder, format) {
    const { createPlugin } = await import('../bundles/fuel/builder/create.ts')
    createPlugin(folder, format)
    terminal.print({ folder, packageVersion: format }, 'Plugin is created')
  },
  async check(terminal, folder) {
    const { checkPlugin } = await import('../bundles/fuel/builder/build.ts')
    const result = await toResult(() => checkPlugin(folder))
    if (result.ok) {
      noteWarnings(terminal, result.value)
      return terminal.print({ valid: true, ...result.value, errors: [] }, 'Plugin is valid')
    }
    const { message, problems } = result.error
    terminal.note(describeFailure(result.error))
    terminal.print({ valid: false, errors: problems.length > 0 ? problems : [{ message }], warnings: [] }, '')
    terminal.fail()
  },
  async build(terminal, folder) {
    const { buildPlugin } = await import('../bundles/fuel/builder/build.ts')
    const built = await buildPlugin(folder)
    noteWarnings(terminal, built)
    terminal.print(built, `Plugin is built\n${built.file}`)
  },
}

async function carryOut(terminal: Terminal, plugin: Command, spoken?: [Verb, string]): Promise<void> {
  const options = plugin.opts<BuilderOptions>()
  const flagged = verbs.flatMap((verb): [Verb, string][] => (options[verb] ? [[verb, options[verb]]] : []))
  const [asked, another] = spoken ? [spoken, ...flagged] : flagged
  if (!asked) return plugin.help({ error: true })
  if (another) plugin.error('error: give only one of create, check and build')
  const [verb, folder] = asked
  if (options.packageVersion && verb !== 'create') plugin.error('error: --package-version goes only with create')
  await work[verb](terminal, resolve(folder), options.packageVersion ?? NEWEST_PACKAGE_VERSION)
}

/** Each verb is a command, and also an option as in Fuel's `fpb`. None opens the data directory. */
export function defineBuilder(plugin: Command): void {
  for (const verb of verbs) {
    plugin
      .option(`--${verb} <dir>`, `the same as "plugin ${verb} DIR"`)
      .command(verb)
      .description(VERBS[verb])
      .argument('<dir>')
      .action(perform((terminal, folder: string) => carryOut(terminal, plugin, [verb, folder])))
  }
  const about = `with create: the format of the plugin (default: ${NEWEST_PACKAGE_VERSION})`
  plugin
    .addOption(new Option('--package-version <version>', about).choices(packageVersion.options))
    .action(perform((terminal) => carryOut(terminal, plugin)))
}
