import { join, normalize } from 'node:path'
import { Refusal } from '../../shared/problem.ts'
import { toAnsibleJson } from '../../shared/value.ts'
import { resourcePath } from '../platform/installation.ts'
import { consoleVault } from './console-vault.ts'
import { playbookEnvironment } from './environment.ts'
import type { PlaybookJob } from './playbook-job.ts'
import { readProjectConfig } from './project-config.ts'
import type { Answers } from './ssh/askpass.ts'
import { layOutSsh, type SshRequest } from './ssh/layout.ts'

/** A longer limit goes into a file, since one argument may hold only 128 kB. */
const LONGEST_INLINE_LIMIT = 100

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

export function layOutJob(
  job: PlaybookJob,
  folder: string,
  options: { ssh: SshRequest; mostForks: number },
): JobLayout {
  const config = readProjectConfig(job.projectDir, job.env)
  const ssh = layOutSsh(options.ssh, config, join(folder, 'ssh'))
  const vaults = [consoleVault, ...(job.vaultPasswords ?? [])]
  const inventories = {
    'ssh/defaults.json': ssh.before,
    'inventory/inventory.json': job.inventory,
    'ssh/hosts.json': ssh.after,
  }
  const longLimit = job.limit && job.limit.length > LONGEST_INLINE_LIMIT ? job.limit : undefined
  return {
    files: [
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
      ...vaults.map(({ id }) => `--vault-id=${id}@${resourcePath('ansible', 'helpers', 'next-password')}`),
      ...Object.keys(inventories).map((path) => `--inventory=${join(folder, path)}`),
      `--extra-vars=@${join(folder, 'config.json')}`,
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
      WINDLASS_HOST_NOTES: join(options.ssh.mastersDir, 'notes'),
    },
    input: vaults
      .map(({ password }) => `${password.trim().replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}\n`)
      .join(''),
    answers: ssh.answers,
  }
}
