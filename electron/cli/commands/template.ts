import { InvalidArgumentError, type Command } from 'commander'
import type { Template } from '../../../shared/contract/templates.ts'
import {
  askableField,
  fieldLabels,
  ignoredFields,
  type AskableField,
  type TemplateFields,
  type TemplatePrompts,
} from '../../../shared/template.ts'
import { findBundle } from '../find-bundle.ts'
import { findCluster, findNamed } from '../find-object.ts'
import { readChanges, readText, takingValues, type Assignment, type ValueOptions } from '../form-changes.ts'
import { launching, launchOrPreview, type LaunchOptions } from '../launching.ts'
import { collect, wholeNumber } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from '../vault-options.ts'

type PromptOptions = Pick<TemplatePrompts, 'limit' | 'tags' | 'skipTags' | 'check' | 'diff' | 'verbosity' | 'forks'> & {
  cluster?: string
  extraVars?: string
  timeout?: number
  instanceGroup?: string[]
  slices?: number
}
type FieldOptions = PromptOptions &
  Partial<Pick<TemplateFields, 'description' | 'playbook' | 'instanceGroupRoutingVar' | 'preventFallback'>> & {
    bundle?: string
    rename?: string
    ask?: AskableField[]
  }

const ASKABLE = new Map<string, AskableField>([
  ['cluster', 'clusterId'],
  ['limit', 'limit'],
  ['tags', 'tags'],
  ['skip-tags', 'skipTags'],
  ['extra-vars', 'variables'],
  ['check', 'check'],
  ['diff', 'diff'],
  ['verbosity', 'verbosity'],
  ['forks', 'forks'],
  ['timeout', 'timeoutSeconds'],
  ['instance-group', 'instanceGroups'],
  ['slices', 'sliceCount'],
])

function askedFields(text: string, earlier: AskableField[] = []): AskableField[] {
  const fields = (text.match(/[^\s,]+/g) ?? []).map((name) => ASKABLE.get(name))
  if (fields.every((field) => field !== undefined)) return [...earlier, ...fields]
  throw new InvalidArgumentError(`Choose from ${[...ASKABLE.keys()].join(', ')}.`)
}

function takingPrompts(command: Command): Command {
  return command
    .option('-c, --cluster <name>', 'the cluster whose inventory is used')
    .option('-l, --limit <pattern>', 'an Ansible host pattern')
    .option('-t, --tags <tags>', 'only tasks with these tags')
    .option('--skip-tags <tags>', 'no tasks with these tags')
    .option('-e, --extra-vars <yaml|@file>', 'variables as YAML or JSON, or from a file (@- is standard input)')
    .option('--check', 'report changes without making them')
    .option('--no-check', 'make the changes')
    .option('--diff', 'show how files change')
    .option('--no-diff', 'do not show how files change')
    .option('--verbosity <level>', 'from 0 to 5', wholeNumber)
    .option('--forks <count>', 'hosts at a time in each job; 0 for the usual number', wholeNumber)
    .option('--timeout <seconds>', 'for each job; 0 for none', wholeNumber)
    .option('--instance-group <name>', 'where jobs run, in order of preference (repeatable; "" for none)', collect)
    .option('--slices <count>', 'share the hosts among this many jobs', wholeNumber)
}

function takingFields(command: Command): Command {
  return takingPrompts(command)
    .option('--description <text>')
    .option('--instance-group-routing-var <name>', 'the inventory variable that names each host\'s group; "" for none')
    .option('--prevent-fallback', "do not try the cluster's instance groups after the template's")
    .option('--no-prevent-fallback', 'try them')
    .option('--ask <options>', `what a launch may set: ${[...ASKABLE.keys()].join(', ')}`, askedFields)
}

async function promptsOf({ call }: Terminal, options: PromptOptions): Promise<TemplatePrompts> {
  const { cluster, limit, tags, skipTags, extraVars, check, diff, verbosity, forks } = options
  return {
    clusterId: cluster === undefined ? undefined : (await findCluster(call, cluster)).id,
    limit,
    tags,
    skipTags,
    variables: extraVars?.startsWith('@') ? await readText(extraVars.slice(1)) : extraVars,
    check,
    diff,
    verbosity,
    forks,
    timeoutSeconds: options.timeout,
    instanceGroups: options.instanceGroup?.filter(Boolean),
    sliceCount: options.slices,
  }
}

async function fieldsOf(terminal: Terminal, options: FieldOptions): Promise<Partial<TemplateFields>> {
  const { description, playbook, instanceGroupRoutingVar, preventFallback, bundle } = options
  return {
    ...(await promptsOf(terminal, options)),
    name: options.rename,
    bundleId: bundle === undefined ? undefined : (await findBundle(terminal.call, bundle)).id,
    description,
    playbook,
    instanceGroupRoutingVar,
    preventFallback,
    asked: options.ask,
  }
}

async function findTemplate({ call }: Terminal, wanted: string): Promise<Template> {
  return findNamed(await call('templates.list', {}), ({ name }) => name, wanted, 'template')
}

function describe(template: Template): string {
  const shown = { ...template, clusterId: template.clusterName, instanceGroups: template.instanceGroups.join(', ') }
  const rows = [
    { field: 'Playbook', value: `${template.bundleName}: ${template.playbook}`, asked: false },
    { field: 'Routed by', value: template.instanceGroupRoutingVar, asked: false },
    ...askableField.options.map((field) => ({
      field: fieldLabels[field],
      value: String(shown[field] || ''),
      asked: template.asked.includes(field),
    })),
  ]
  return table(
    rows.filter(({ value, asked }) => value || asked),
    { field: ({ field }) => field, value: ({ value }) => value, launch: ({ asked }) => (asked ? 'asked' : '') },
  )
}

async function list(terminal: Terminal): Promise<void> {
  const templates = await terminal.call('templates.list', {})
  terminal.print({ templates }, () =>
    table(
      templates,
      {
        name: ({ name }) => name,
        playbook: ({ bundleName, playbook }) => `${bundleName}: ${playbook}`,
        cluster: ({ clusterName }) => clusterName,
        'routed by': ({ instanceGroupRoutingVar }) => instanceGroupRoutingVar,
        'last run': ({ lastRun }) => lastRun && `${lastRun.id} ${lastRun.status}`,
      },
      'There are no templates.',
    ),
  )
}

async function playbooks(terminal: Terminal, bundle: string): Promise<void> {
  const found = await terminal.call('playbooks.list', { bundleId: (await findBundle(terminal.call, bundle)).id })
  terminal.print(found, table(found.playbooks, { playbook: ({ path }) => path, title: ({ title }) => title }))
}

async function show(terminal: Terminal, name: string): Promise<void> {
  const template = await findTemplate(terminal, name)
  terminal.print(template, describe(template))
}

async function create(terminal: Terminal, name: string, options: FieldOptions): Promise<void> {
  const fields = (await fieldsOf(terminal, options)) as TemplateFields
  terminal.print(await terminal.call('templates.create', { ...fields, name }), `Created the template ${name}.`)
}

async function update(terminal: Terminal, name: string, options: FieldOptions): Promise<void> {
  const { id: templateId } = await findTemplate(terminal, name)
  const template = await terminal.call('templates.update', { templateId, changes: await fieldsOf(terminal, options) })
  terminal.print(template, describe(template))
}

async function remove(terminal: Terminal, name: string): Promise<void> {
  const { id: templateId } = await findTemplate(terminal, name)
  terminal.print(await terminal.call('templates.delete', { templateId }), `Deleted the template ${name}.`)
}

async function run(
  terminal: Terminal,
  name: string,
  assignments: Assignment[],
  options: PromptOptions & ValueOptions & VaultOptions & LaunchOptions,
): Promise<void> {
  const { id: templateId, asked } = await findTemplate(terminal, name)
  // --check makes the whole run a check, whether or not the template asks for it.
  const prompts = await promptsOf(terminal, { ...options, check: options.check ? undefined : options.check })
  const ignored = options.preview ? [] : ignoredFields(asked, prompts)
  for (const field of ignored) terminal.note(`warning: ${fieldLabels[field]} is ignored; ${name} does not ask for it.`)
  const given = await readChanges([], assignments, options)
  const answers = Object.fromEntries(given.map(({ key, value }) => [key, typeof value === 'string' ? value : '']))
  const vaultPasswords = await readVaultOptions(options)
  await launchOrPreview(terminal, { kind: 'template', templateId, prompts, answers, vaultPasswords }, options)
}

async function relaunch(
  terminal: Terminal,
  runId: number,
  options: VaultOptions & LaunchOptions & { step?: string },
): Promise<void> {
  const vaultPasswords = await readVaultOptions(options)
  await launchOrPreview(terminal, { kind: 'template-relaunch', runId, stepId: options.step, vaultPasswords }, options)
}

export function define(template: Command): void {
  const named = (name: string, about: string): Command => template.command(name).description(about).argument('<name>')

  template.description('keep and run job templates: a playbook, a cluster and options')
  template.command('list').description('list the templates').action(perform(list))
  template.command('playbooks <bundle>').description("list a folder's playbooks").action(perform(playbooks))
  named('show', "show a template's fields").action(perform(show))
  const creating = takingFields(named('create', 'create a template'))
    .requiredOption('-b, --bundle <name>', 'a loaded playbook folder')
    .requiredOption('-p, --playbook <path>', 'a playbook in it')
    .action(perform(create))
  creating.options.find(({ long }) => long === '--cluster')!.makeOptionMandatory()
  takingFields(named('set', 'change the given fields'))
    .option('-b, --bundle <name>', 'a loaded playbook folder')
    .option('-p, --playbook <path>', 'a playbook in it')
    .option('--rename <name>')
    .action(perform(update))
  named('delete', 'delete a template; its runs stay').action(perform(remove))
  launching(
    takingVaultPasswords(takingPrompts(takingValues(named('run', 'run it, with answers to its vars_prompt')))),
  ).action(perform(run))
  launching(takingVaultPasswords(template.command('relaunch').argument('<run>', 'its number', wholeNumber)))
    .description("repeat a template's run with what it was given")
    .option('--step <id>', 'only one bucket or slice, as "windlass run show" names it')
    .action(perform(relaunch))
}
