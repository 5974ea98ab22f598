import { join } from 'node:path'
import type { Connection } from '../../../shared/connection.ts'
import { mappingOf, unsafe, type Mapping } from '../../../shared/value.ts'
import { whereSilent } from '../environment.ts'
import type { ProjectConfig, Setting } from '../project-config.ts'
import type { Answers } from './askpass.ts'
import { loginAnswers, loginOf, loginScripts, PROGRAMS, shortHash } from './logins.ts'
import type { Login, LoginPlace, Program } from './logins.ts'
import { defaultVariables, hostVariables } from './variables.ts'

export const PERSISTENT_SSH = '-C -o ControlMaster=auto -o ControlPersist=5m'

const SSH_ARGS: Setting = { env: ['ANSIBLE_SSH_ARGS'], ini: ['ssh_connection.ssh_args'] }
const ARGUMENT_SETTINGS = [SSH_ARGS, sshSetting('ssh_common_args'), sshSetting('ssh_extra_args')]
const CONTROL_FOLDER: Setting = { env: ['ANSIBLE_SSH_CONTROL_PATH_DIR'], ini: ['ssh_connection.control_path_dir'] }
const KEY_CHECK_OFF = /-o\s*(["']?)(?:StrictHostKeyChecking[= ](?:no|off|false)|UserKnownHostsFile[= ]\/dev\/null)\1/gi

export interface SshRequest {
  defaults: Connection
  /** By name in the inventory. */
  hosts: { name: string; connection: Connection; keyLog?: string }[]
  /** By name in the inventory: what duplicates take from their originals. Only the job's host variables outrank it. */
  inherited: Mapping
  clientConfig: string
  /** For this job's masters alone or its cluster's: elsewhere the same address may be another machine. */
  mastersDir: string
  askpassSocket: string
}

export interface SshLayout {
  /** By name in the folder. */
  scripts: Record<string, string>
  env: Record<string, string>
  /** An inventory to read before the job's own. */
  before: Mapping
  /** By host name, to apply after the job's inventory. */
  hostVariables: Mapping
  answers: Answers
}

function sshSetting(key: string): Setting {
  return { env: [`ANSIBLE_${key.toUpperCase()}`], ini: [`ssh_connection.${key}`] }
}

function perProgram<T>(entry: (program: Program) => [string, T]): Record<string, T> {
  return Object.fromEntries(PROGRAMS.map(entry))
}

/** Many projects turn the host key check off in `ansible.cfg`, which is not theirs to decide. */
function withKeyCheck(config: ProjectConfig): Record<string, string> {
  return Object.fromEntries(
    ARGUMENT_SETTINGS.flatMap((setting) => {
      const args = config.valueOf(setting)
      return args ? [[setting.env[0], args.replace(KEY_CHECK_OFF, '')]] : []
    }),
  )
}

export function layOutSsh(request: SshRequest, config: ProjectConfig, folder: string): SshLayout {
  const { defaults, hosts, mastersDir, askpassSocket, clientConfig } = request
  const programs = perProgram((program) => [program, config.valueOf(sshSetting(`${program}_executable`)) ?? program])
  const place: LoginPlace = { folder, askpassSocket, clientConfig, programs: programs as LoginPlace['programs'] }
  const logins = new Map<string, [name: string, login: Login]>()
  const nameOf = (login: Login): string => {
    const key = JSON.stringify(login)
    if (!logins.has(key)) logins.set(key, [`login${logins.size}`, login])
    return logins.get(key)![0]
  }
  const usual = nameOf(loginOf(defaults))
  const loginVariables = (login: Login): Mapping => {
    const name = nameOf(login)
    if (name === usual) return {}
    const route = login.jump && shortHash(`${login.jump.address} ${login.jump.port}`)
    return {
      ...perProgram((program) => [`ansible_${program}_executable`, unsafe(join(folder, `${name}.${program}`))]),
      ...(route && { ansible_control_path_dir: join(mastersDir, route) }),
    }
  }
  const hostEntries = hosts
    .map(({ name, connection, keyLog }): [string, Mapping] => [
      name,
      { ...hostVariables(connection), ...loginVariables({ ...loginOf({ ...defaults, ...connection }), keyLog }) },
    ])
    .filter(([, variables]) => Object.keys(variables).length > 0)
  const named = [...logins.values()]
  return {
    scripts: Object.fromEntries(named.flatMap(([name, login]) => Object.entries(loginScripts(name, login, place)))),
    env: {
      ...whereSilent(config, [
        [SSH_ARGS, PERSISTENT_SSH],
        [CONTROL_FOLDER, mastersDir],
      ]),
      ...withKeyCheck(config),
      ...perProgram((program) => [`ANSIBLE_${program.toUpperCase()}_EXECUTABLE`, join(folder, `${usual}.${program}`)]),
    },
    before: { all: { vars: defaultVariables(defaults) }, ungrouped: { hosts: request.inherited } },
    hostVariables: mappingOf(hostEntries),
    answers: new Map(named.flatMap(([name, login]) => loginAnswers(name, login))),
  }
}
