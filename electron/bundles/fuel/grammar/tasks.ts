import type { PluginStage } from '../../../../shared/plugins.ts'
import type { Field } from '../../adcm/grammar/field.ts'
import { isAtLeast, MASTER, type FileModes, type Metadata, type Task, type TaskAction } from '../model.ts'
import type { PluginFiles } from './plugin-files.ts'
import { nonEmpty, readCount, readMatching, readWords, records } from './values.ts'

type TaskType = TaskAction['type']

export const TASK_TYPES = ['shell', 'puppet', 'reboot', 'sync', 'upload_file', 'copy_files'] as const
export const FILE_TASK_TYPES: readonly string[] = ['sync', 'upload_file', 'copy_files']

const STAGE = /^(?:pre|post)_deployment(?:\/[-+]?(?:\d*\.\d+|\d+))?$/
const DEFAULT_TIMEOUT = 300
const DEFAULT_RETRIES: Partial<Record<TaskType, number>> = { shell: 3, puppet: 2, sync: 10 }
const RAISE_FORMAT = "Set package_version to '2.0.0' and fuel_version to '6.1' or later in metadata.yaml."

function readModes(parameters: Field): FileModes {
  const read = (key: string): string | undefined =>
    readMatching(parameters.get(key), /^[0-7]{4}$/, "Write four octal digits in quotes, such as '0644'.")
  return { permissions: read('permissions') ?? '0644', dirPermissions: read('dir_permissions') ?? '0755' }
}

function readEnds(field: Field): { src: string; dst: string } {
  return { src: readWords(field.need('src')), dst: readWords(field.need('dst')) }
}

/** The parameters that belong to one type of task. */
export function readAction(type: TaskType, parameters: Field): TaskAction {
  const words = (key: string): string => readWords(parameters.need(key))
  switch (type) {
    case 'shell':
      return { type, cmd: words('cmd') }
    case 'puppet':
      return { type, manifest: words('puppet_manifest'), modules: parameters.need('puppet_modules').text() ?? '' }
    case 'reboot':
      return { type }
    case 'sync':
      return { type, ...readEnds(parameters) }
    case 'upload_file':
      return { type, path: words('path'), data: parameters.need('data').text() ?? '', ...readModes(parameters) }
    case 'copy_files':
      return { type, files: records(nonEmpty(parameters.need('files'))).map(readEnds), ...readModes(parameters) }
  }
}

export function readStage(field: Field): string | undefined {
  return readMatching(field, STAGE, 'Write pre_deployment or post_deployment, with an optional number such as /2000.')
}

export function readRoles(field: Field): Task['roles'] {
  if (field.value === '*') return '*'
  if (field.value === MASTER) return [MASTER]
  if (typeof field.value !== 'string') return field.texts()
  field.report("Only '*' and master may stand outside a list.", `Write ['${field.value}'].`)
  return []
}

export function checkReboot(role: Field, timeout: Field): void {
  if (timeout.value === 0) timeout.report('No host comes back within 0 seconds.', 'Give the hosts time, such as 300.')
  if ([role.value].flat().includes(MASTER)) role.report('A plugin may not reboot the master.', 'Name other roles.')
}

function readType(files: PluginFiles, field: Field, { packageVersion }: Metadata): TaskType | undefined {
  const type = field.oneOf(TASK_TYPES)
  if (type === undefined || type === 'shell' || type === 'puppet') return type
  if (packageVersion === '1.0.0') field.report(`Package version 1.0.0 has no "${type}" tasks.`, RAISE_FORMAT)
  else if (type !== 'reboot') {
    const message = `Fuel's own builder accepts "${type}" only in deployment_tasks.yaml.`
    files.warn(field, message, 'Use a shell task if the plugin must also work in Fuel.')
  }
  return type
}

function readPlace(field: Field, { packageVersion }: Metadata): Pick<Task, 'stage' | 'stageNumber'> {
  const [stage, number] = (readStage(field) ?? 'pre_deployment').split('/')
  if (number !== undefined && packageVersion === '1.0.0')
    field.report('Package version 1.0.0 has no stage numbers.', RAISE_FORMAT)
  return { stage: stage as PluginStage, stageNumber: Number(number ?? 0) }
}

function readFailOnError(task: Field): boolean {
  const [usual, other] = [task.get('fail_on_error').flag(), task.get('fail_if_error').flag()]
  if (usual !== other) task.exclusive(['fail_on_error', 'fail_if_error'])
  return usual ?? other ?? true
}

function readTask(files: PluginFiles, task: Field, metadata: Metadata): Task[] {
  const type = readType(files, task.need('type'), metadata)
  const [role, parameters] = [task.need('role'), task.need('parameters')]
  const timeout = FILE_TASK_TYPES.includes(type ?? '') ? parameters.get('timeout') : parameters.need('timeout')
  const common = {
    roles: readRoles(role),
    ...readPlace(task.need('stage'), metadata),
    parameters: parameters.mapping() ?? {},
    timeout: readCount(timeout) ?? DEFAULT_TIMEOUT,
    retries: readCount(parameters.get('retries')) ?? (type && DEFAULT_RETRIES[type]) ?? 0,
    interval: readCount(parameters.get('interval')) ?? 1,
    cwd: parameters.get('cwd').text() ?? '.',
    failOnError: readFailOnError(task),
    diagnosticName: task.get('diagnostic_name').version() ?? `${metadata.name}-${metadata.version}`,
  }
  if (common.roles !== '*' && common.roles.includes('*'))
    files.warn(role, "Inside a list, '*' matches no host.", "Write role: '*'.")
  if (type === 'reboot') checkReboot(role, timeout)
  return type ? [{ ...common, ...readAction(type, parameters) }] : []
}

export function readTasks(files: PluginFiles, metadata: Metadata): Task[] {
  const root = files.open('tasks.yaml', {
    required: !isAtLeast(metadata.packageVersion, '3.0.0'),
    mayBeEmpty: isAtLeast(metadata.packageVersion, '4.0.0'),
  })
  return records(root).flatMap((task) => readTask(files, task, metadata))
}
