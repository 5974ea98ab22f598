import { execaSync } from 'execa'
import { dirname, join } from 'node:path'
import { parseJson } from '../../../shared/value-text.ts'
import type { Mapping } from '../../../shared/value.ts'
import { refuse } from '../../formats/inventory/builder.ts'
import { readInventory, type DynamicSource, type InventoryReading } from '../../formats/inventory/read.ts'
import type { VaultPasswords } from '../../formats/inventory/vault-texts.ts'
import { serveInWorker } from '../../platform/worker.ts'
import { pythonEnvironment } from '../environment.ts'
import { createMask } from '../masking.ts'
import { vaultArguments, vaultInput } from '../vault-input.ts'

const TIME_LIMIT_MS = 300_000

interface Request {
  sources: string[]
  vaultPasswords: VaultPasswords
  /** The `ansible-playbook` beside which `ansible-inventory` lies. Given only if the operator lets sources run. */
  ansible?: string
}

function listWith(ansible: string, vaults: VaultPasswords, { path, plugin, earlier }: DynamicSource): Mapping {
  const sources = [...(/(?:^|\.)constructed$/.test(plugin) ? earlier : []), path]
  const answer = execaSync(
    join(dirname(ansible), 'ansible-inventory'),
    ['--list', '--export', ...vaultArguments(vaults), ...sources.map((source) => `--inventory=${source}`)],
    {
      cwd: dirname(path),
      // Variable files are read apart, as a layer of their own.
      env: {
        ...pythonEnvironment(),
        ANSIBLE_VARS_ENABLED: 'none',
        ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: 'true',
        ANSIBLE_NOCOLOR: 'true',
      },
      input: vaultInput(vaults),
      timeout: TIME_LIMIT_MS,
      reject: false,
    },
  )
  if (!answer.failed) return parseJson(answer.stdout) as Mapping
  const mask = createMask(vaults.map(({ password }) => password))
  const reason = answer.timedOut ? 'It took more than five minutes.' : mask(answer.stderr || answer.shortMessage || '')
  return refuse(`ansible-inventory could not read this source. ${reason.replace(/\s+/g, ' ').slice(0, 1500)}`)
}

export function readSources({ sources, vaultPasswords, ansible }: Request): InventoryReading {
  const listDynamic = ansible
    ? (source: DynamicSource): Mapping => listWith(ansible, vaultPasswords, source)
    : undefined
  return readInventory(sources, { vaultPasswords, listDynamic })
}

await serveInWorker(readSources)
