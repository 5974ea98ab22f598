import { homedir } from 'node:os'
import { join } from 'node:path'
import { resourcePath } from '../platform/installation.ts'
import type { PlaybookJob, PluginKind } from './playbook-job.ts'
import type { ProjectConfig, Setting } from './project-config.ts'

const ANSIBLE_DEFAULT_FORKS = 5

const FORKS: Setting = { env: ['ANSIBLE_FORKS'], ini: ['defaults.forks'] }
const INTERPRETER: Setting = { env: ['ANSIBLE_PYTHON_INTERPRETER'], ini: ['defaults.interpreter_python'] }
const PIPELINING: Setting = {
  env: ['ANSIBLE_PIPELINING', 'ANSIBLE_SSH_PIPELINING'],
  ini: ['defaults.pipelining', 'connection.pipelining', 'ssh_connection.pipelining'],
}
const GROUP_NAMES: Setting = {
  env: ['ANSIBLE_TRANSFORM_INVALID_GROUP_CHARS'],
  ini: ['defaults.force_valid_group_names'],
}
const INVENTORY_PLUGINS: Setting = { env: ['ANSIBLE_INVENTORY_ENABLED'], ini: ['inventory.enable_plugins'] }

/** What Windlass relies on, whatever the project says. */
const FIXED = {
  ANSIBLE_FORCE_COLOR: 'true',
  ANSIBLE_NOCOWS: 'true',
  ANSIBLE_HOST_KEY_CHECKING: 'true',
  ANSIBLE_SSH_HOST_KEY_CHECKING: 'true',
  ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: 'true',
  // Nobody is there to answer, and a prompt would swallow the vault passwords on standard input.
  ANSIBLE_ASK_PASS: 'false',
  ANSIBLE_BECOME_ASK_PASS: 'false',
  ANSIBLE_ASK_VAULT_PASS: 'false',
  ANSIBLE_ENABLE_TASK_DEBUGGER: 'false',
  SSH_ASKPASS_REQUIRE: 'never',
}

function searchPathOf(kind: PluginKind): { setting: Setting; folder: string } {
  if (kind === 'modules')
    return { setting: { env: ['ANSIBLE_LIBRARY'], ini: ['defaults.library'] }, folder: 'plugins/modules' }
  if (kind === 'roles') return { setting: { env: ['ANSIBLE_ROLES_PATH'], ini: ['defaults.roles_path'] }, folder: kind }
  if (kind === 'collections') {
    const ini = ['defaults.collections_paths', 'defaults.collections_path']
    return { setting: { env: ['ANSIBLE_COLLECTIONS_PATH', 'ANSIBLE_COLLECTIONS_PATHS'], ini }, folder: kind }
  }
  const key = kind === 'module_utils' ? kind : `${kind}_plugins`
  return { setting: { env: [`ANSIBLE_${key.toUpperCase()}`], ini: [`defaults.${key}`] }, folder: `plugins/${kind}` }
}

/** Where Ansible would look without us. */
export function searchPath(kind: PluginKind, config: ProjectConfig): string[] {
  const { setting, folder } = searchPathOf(kind)
  const usual = [
    `~/.ansible/${folder}`,
    `/usr/share/ansible/${folder}`,
    ...(kind === 'roles' ? ['/etc/ansible/roles'] : []),
  ]
  return config.pathsOf(setting) ?? usual
}

/** A variable replaces the project's own list, so that list is repeated after our folders. */
function pluginPaths(job: PlaybookJob, config: ProjectConfig): Record<string, string> {
  const callback = [resourcePath('ansible', 'callback_plugins'), ...(job.pluginPaths?.callback ?? [])]
  return Object.fromEntries(
    Object.entries({ ...job.pluginPaths, callback }).map(([kind, ours]) => {
      const folders = [...ours, ...searchPath(kind as PluginKind, config)]
      return [searchPathOf(kind as PluginKind).setting.env[0], folders.join(':')]
    }),
  )
}

export function whereSilent(config: ProjectConfig, defaults: [Setting, string][]): Record<string, string> {
  const open = defaults.filter(([setting]) => config.valueOf(setting) === undefined)
  return Object.fromEntries(open.map(([setting, value]) => [setting.env[0], value]))
}

export function playbookEnvironment(
  job: PlaybookJob,
  config: ProjectConfig,
  mostForks: number,
): Record<string, string> {
  // A play may add hosts of its own, so a small job keeps Ansible's default.
  const forks = Math.min(Math.max(job.hosts.length, ANSIBLE_DEFAULT_FORKS), mostForks)
  const inventoryPlugins = config.valueOf(INVENTORY_PLUGINS)
  return {
    ...whereSilent(config, [
      [PIPELINING, 'true'],
      [FORKS, String(forks)],
      [INTERPRETER, 'auto_silent'],
      [GROUP_NAMES, 'ignore'],
    ]),
    ...job.env,
    ...pluginPaths(job, config),
    ...(config.file && { ANSIBLE_CONFIG: config.file }),
    // The yaml plugin is the one that reads our JSON.
    ...(inventoryPlugins && { ANSIBLE_INVENTORY_ENABLED: `yaml,${inventoryPlugins}` }),
    ...FIXED,
  }
}

/** Undoes what, in the operator's own environment, would stop Ansible or slow its start. */
export function pythonEnvironment(): Record<string, string | undefined> {
  // Ansible refuses a locale that is missing or not UTF-8. With none set, Python picks a UTF-8 one.
  const locale = Object.keys(process.env).filter((name) => name === 'LANG' || name.startsWith('LC_'))
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
  return {
    ...Object.fromEntries(locale.map((name) => [name, undefined])),
    PYTHONDONTWRITEBYTECODE: undefined,
    // Keeps compiled files out of bundles, and gives a read-only installation of Ansible a place for its own.
    PYTHONPYCACHEPREFIX: process.env.PYTHONPYCACHEPREFIX || join(cache, 'windlass', 'bytecode'),
  }
}
