import { join, normalize } from 'node:path'
import { Refusal } from '../../shared/problem.ts'
import { SELECTOR_RULE, TEMPLATE_MARKS } from '../../shared/template-marks.ts'
import { entriesOf, keyText, toAnsibleJson, type Mapping } from '../../shared/value.ts'
import { consoleVault } from './console-vault.ts'
import { playbookEnvironment } from './environment.ts'
import type { PlaybookJob } from './playbook-job.ts'
import { readProjectConfig } from './project-config.ts'
import type { Answers } from './ssh/askpass.ts'
import { layOutSsh, type SshRequest } from './ssh/layout.ts'
import { asVariablesFile } from './typed-variables.ts'
import { vaultArguments, vaultInput } from './vault-input.ts'

/** A longer limit goes into a file, since one argument may hold only 128 kB. */
const LONGEST_INLINE_LIMIT = 100
const FURTHER_SOURCE = /^sources\/[^/]+\/inventory\.yml$/

/** All that `ansible-playbook` is given. Nothing has been written or started. */
export interface JobLayout {
  /** By path inside the job's folder. */
  files: { path: string; content: string; executable?: boolean }[]
  args: string[]
  env: Record<string, string>
  /** The vault passwords, for standard input. */
  input: string
  answers: Answers
}

function besideInventory(path: string): string {
  const inside = normalize(join('inventory', path))
  if (!inside.startsWith('inventory/'))
    throw new Refusal('invalid', `The inventory file ${path} lies outside the inventory.`)
  return inside
}

/**
 * Stored settings outrank the inventory, so where it has `host_vars/` they need such files too. Hosts are listed under
 * `ungrouped`, which Ansible tidies, since listing them under `all` would move them to its front.
 */
function connectionFiles(hosts: Mapping, inventoryPaths: string[]): Record<string, Mapping> {
  const outranked = inventoryPaths.some((path) => path.includes('host_vars/')) ? entriesOf(hosts) : []
  return {
    'ssh/hosts.json': { ungrouped: { hosts } },
    ...Object.fromEntries(outranked.map(([name, variables]) => [`ssh/host_vars/${keyText(name)}.json`, variables])),
  }
}

/** Any user of the machine can read a process's arguments, so the values go into encrypted files. */
function typedVariables(texts: string[], folder: string): Pick<JobLayout, 'files' | 'args'> {
  const typed = texts.map((text, index) => ({ text, path: `variables-${index}.yml`, plain: asVariablesFile(text) }))
  return {
    files: typed.flatMap(({ path, plain }) => (plain ? { path, content: consoleVault.encrypt(plain) } : [])),
    args: typed.map(({ text, path, plain }) => `--extra-vars=${plain ? `@${join(folder, path)}` : text}`),
  }
}

export function layOutJob(
  job: PlaybookJob,
  folder: string,
  options: { ssh: SshRequest; mostForks: number },
): JobLayout {
  if ([job.tags ?? '', ...(job.limit ?? [])].some((text) => TEMPLATE_MARKS.test(text)))
    throw new Refusal('invalid', SELECTOR_RULE)
  const config = readProjectConfig(job.projectDir, job.env)
  const ssh = layOutSsh(options.ssh, config, join(folder, 'ssh'))
  const vaults = [consoleVault, ...(job.vaultPasswords ?? [])]
  const inventoryPaths = Object.keys(job.inventoryFiles ?? {})
  const furtherSources = inventoryPaths.filter((path) => FURTHER_SOURCE.test(path)).map(besideInventory)
  const sources = ['ssh/defaults.json', 'inventory/inventory.json', ...furtherSources, 'ssh/hosts.json']
  const inventories = {
    'ssh/defaults.json': ssh.before,
    'inventory/inventory.json': job.inventory,
    ...connectionFiles(ssh.hostVariables, inventoryPaths),
  }
  const longLimit = job.limit && job.limit.length > LONGEST_INLINE_LIMIT ? job.limit : undefined
  const typed = typedVariables(job.typedVariables ?? [], folder)
  return {
    files: [
      ...typed.files,
      ...Object.entries(job.inventoryFiles ?? {}).map(([path, content]) => ({ path: besideInventory(path), content })),
      ...Object.entries({ ...inventories, 'config.json': job.extraVars }).map(([path, data]) => ({
        path,
        content: toAnsibleJson(data),
      })),
      ...Object.entries(ssh.scripts).map(([name, content]) => ({
        path: `ssh/${name}`,
        content,
        executable: true,
      })),
      ...(longLimit ? [{ path: 'limit', content: longLimit.join('\n') }] : []),
    ],
    args: [
      ...vaultArguments(vaults),
      ...sources.map((path) => `--inventory=${join(folder, path)}`),
      `--extra-vars=@${join(folder, 'config.json')}`,
      ...typed.args,
      ...(job.limit ? [`--limit=${longLimit ? `@${join(folder, 'limit')}` : job.limit.join(',')}`] : []),
      ...(job.tags ? [`--tags=${job.tags}`] : []),
      ...(job.forks ? [`--forks=${job.forks}`] : []),
      ...(job.verbosity ? [`-${'v'.repeat(job.verbosity)}`] : []),
      ...(job.args ?? []),
      ...job.playbooks,
    ],
    env: {
      ...playbookEnvironment(job, config, options.mostForks),
      ...ssh.env,
      ...job.sockets,
      // Holds copies of the files that tasks send, which a job that is stopped would leave behind.
      ANSIBLE_LOCAL_TEMP: join(folder, 'tmp'),
      WINDLASS_HOST_NOTES: join(options.ssh.mastersDir, 'notes'),
      WINDLASS_SHORTCUT_NOTES: join(options.ssh.mastersDir, 'shortcuts'),
    },
    input: vaultInput(vaults),
    answers: ssh.answers,
  }
}
