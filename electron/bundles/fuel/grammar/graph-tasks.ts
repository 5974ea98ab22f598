import type { PackageVersion } from '../../../../shared/plugins.ts'
import { messageOf } from '../../../../shared/problem.ts'
import { compilePythonRegex } from '../../../formats/python-regex.ts'
import type { Field } from '../../adcm/grammar/field.ts'
import type { PluginFiles } from './plugin-files.ts'
import { checkReboot, FILE_TASK_TYPES, readAction, readRoles, readStage, TASK_TYPES } from './tasks.ts'
import { readId, readInteger, readMatching, records } from './values.ts'

const GRAPH_TYPES = [...TASK_TYPES, 'group', 'stage', 'skipped'] as const
const NEEDING_ROLE = ['shell', 'group', ...FILE_TASK_TYPES]
const ROLE_KEYS = ['role', 'roles', 'groups']

type GraphType = (typeof GRAPH_TYPES)[number]

/** Whether the value is left to a YAQL expression, which is then checked in its place. */
function isComputed(field: Field): boolean {
  const expression = field.get('yaql_exp')
  expression.text()
  return expression.written
}

function checkRolePattern(field: Field): void {
  const role = readMatching(field, /^(?:[\w-]+|\*|\/.*\/)$/, "Write a name, '*' or a /pattern/.")
  try {
    if (role?.startsWith('/')) compilePythonRegex(role.slice(1, -1))
  } catch (error) {
    field.report(messageOf(error), 'Correct the pattern.')
  }
}

function checkRelations(field: Field): void {
  if (isComputed(field)) return
  for (const relation of records(field)) {
    if (!isComputed(relation.need('name'))) relation.get('name').text()
    if (!isComputed(relation.get('role'))) relation.get('role').ofKind('string', 'list')
    relation.get('policy').oneOf(['all', 'any'])
  }
}

function checkFirstGraphFormat(task: Field, type: GraphType | undefined): void {
  const role = NEEDING_ROLE.includes(type ?? '') ? task.need('role') : task.get('role')
  if (Array.isArray(role.value)) role.items().forEach(readId)
  else readRoles(role)
  task.get('groups').items().forEach(readId)
}

function checkLaterGraphFormat(files: PluginFiles, task: Field, type: GraphType | undefined): void {
  const roles = ROLE_KEYS.map((key) => task.get(key)).filter(({ given }) => given)
  if (roles.length === 0 && type !== 'stage' && type !== 'skipped')
    files.warn(task, 'The task names no role.', 'Add "roles", unless a group lists the task.')
  roles.flatMap((field) => field.oneOrMany()).forEach(checkRolePattern)
  readMatching(task.get('version'), /^\d+\.\d+\.\d+$/, 'Write three numbers, such as 2.0.0.')
  readStage(task.get('stage'))
  task.get('tasks').texts()
  checkRelations(task.get('cross-depends'))
  checkRelations(task.get('cross-depended-by'))
  for (const event of task.get('reexecute_on').items()) event.oneOf(['deploy_changes'])
}

function checkParameters(task: Field, type: GraphType): void {
  const parameters = FILE_TASK_TYPES.includes(type) ? task.need('parameters') : task.get('parameters')
  if (type === 'reboot') checkReboot(task.get('role'), parameters.get('timeout'))
  if (!parameters.mapping()) return
  if (type === 'puppet') parameters.need('timeout')
  for (const key of ['timeout', 'retries', 'interval']) readInteger(parameters.get(key))
  const strategy = parameters.get('strategy')
  if (strategy.mapping()) strategy.need('type').oneOf(['parallel', 'one_by_one'])
  if (!isComputed(strategy.get('amount'))) readInteger(strategy.get('amount'))
  if (type !== 'group' && type !== 'stage' && type !== 'skipped') readAction(type, parameters)
}

/** Checks deployment_tasks.yaml and returns its ids. They may name Fuel's own tasks, so none counts as dangling. */
export function readGraphTasks(files: PluginFiles, format: PackageVersion): string[] {
  return records(files.open('deployment_tasks.yaml', { required: true, mayBeEmpty: false })).map((task) => {
    const type = task.need('type').oneOf(GRAPH_TYPES)
    for (const key of ['requires', 'required_for']) task.get(key).items().forEach(readId)
    if (format === '3.0.0') checkFirstGraphFormat(task, type)
    else checkLaterGraphFormat(files, task, type)
    if (type) checkParameters(task, type)
    return readId(task.need('id')) ?? ''
  })
}
