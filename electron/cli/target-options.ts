import { Option, type Command } from 'commander'
import type { Call } from '../../shared/contract/index.ts'
import type { Workflow } from '../../shared/contract/workflows.ts'
import { Refusal } from '../../shared/problem.ts'
import type { TargetInput } from '../../shared/target.ts'
import { findNamed, findObjectId, namingObject, type ObjectNames } from './find-object.ts'
import { readText } from './form-changes.ts'

export interface TargetOptions extends ObjectNames {
  template?: string
  limit?: string
  workflow?: string
  action?: string
  request?: string
  split?: boolean
}

export function takingTarget(command: Command): Command {
  const choices = ['template', 'workflow', 'action', 'request']
  const oneOf = (name: string, value: string, about: string): Option =>
    new Option(`--${name} <${value}>`, about).conflicts(choices.filter((other) => other !== name))
  return namingObject(
    command
      .addOption(oneOf('template', 'name', 'launch this job template'))
      .addOption(oneOf('workflow', 'name', 'launch this workflow'))
      .addOption(oneOf('action', 'name', 'launch this action of the cluster, service or host'))
      .addOption(oneOf('request', 'file', 'launch any request of runs.launch, from a JSON file (- is standard input)'))
      .addOption(new Option('-l, --limit <pattern>', 'for a template that asks for it').conflicts(choices.slice(1)))
      .option('--split', 'let a step whose hosts span instance groups become one job in each'),
  )
}

export async function findWorkflow(call: Call, wanted: string): Promise<Workflow> {
  return findNamed(await call('workflows.list', {}), ({ name }) => name, wanted, 'workflow')
}

async function readRequest(file: string): Promise<TargetInput['request']> {
  const text = await readText(file)
  try {
    return JSON.parse(text)
  } catch {
    throw new Refusal('invalid', `${file} does not hold JSON.`)
  }
}

async function requestOf(call: Call, options: TargetOptions): Promise<TargetInput['request'] | undefined> {
  const { template, limit, workflow, action, request } = options
  if (request !== undefined) return readRequest(request)
  if (workflow !== undefined) return { kind: 'workflow', workflowId: (await findWorkflow(call, workflow)).id }
  if (action !== undefined) return { kind: 'action', action, objectId: await findObjectId(call, options) }
  if (template === undefined) return undefined
  const { id } = findNamed(await call('templates.list', {}), ({ name }) => name, template, 'template')
  return { kind: 'template', templateId: id, prompts: { limit } }
}

export async function requireTarget(call: Call, options: TargetOptions): Promise<TargetInput> {
  const request = await requestOf(call, options)
  if (!request) throw new Refusal('invalid', 'Say what to launch: --template, --workflow, --action or --request.')
  return { request, split: options.split }
}

/** Undefined if no option speaks of what to launch. */
export async function changedTarget(call: Call, options: TargetOptions): Promise<TargetInput | undefined> {
  const { template, limit, workflow, action, request, split } = options
  const isGiven = [template, limit, workflow, action, request, split].some((option) => option !== undefined)
  return isGiven ? requireTarget(call, options) : undefined
}
