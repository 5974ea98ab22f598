import type { ContractVersion } from '../model.ts'
import type { Field } from './field.ts'

interface Contract {
  /** Actions have a `type`, and the keys that later contracts dropped are accepted. */
  original: boolean
  scriptGroups: boolean
  venvs: string[]
  /** The cluster or provider must name a `venv`, which everything in the bundle inherits. */
  rootVenv: boolean
}

const EARLY_VENVS = ['default', '2.8', '2.9', '2.16']

export const CONTRACTS: Record<ContractVersion, Contract> = {
  '1.0': { original: true, scriptGroups: true, venvs: [...EARLY_VENVS, '2.21'], rootVenv: false },
  '2.0': { original: false, scriptGroups: false, venvs: EARLY_VENVS, rootVenv: false },
  '2.1': { original: false, scriptGroups: true, venvs: ['2.16', '2.21'], rootVenv: true },
  '2.2': { original: false, scriptGroups: true, venvs: ['2.21'], rootVenv: true },
}

export function readContractVersion(field: Field): ContractVersion | undefined {
  if (!field.given) return '1.0'
  const version = typeof field.value === 'number' ? field.version()?.replace(/^\d+$/, '$&.0') : field.version()
  return version === undefined ? undefined : field.oneOf(Object.keys(CONTRACTS) as ContractVersion[], version)
}

export function readVenv(field: Field, contractVersion: ContractVersion): string | undefined {
  const venv = field.version()
  return venv === undefined ? undefined : field.oneOf(CONTRACTS[contractVersion].venvs, venv)
}
