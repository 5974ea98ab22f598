import { join } from 'node:path'
import type { CommandRequest, FactsRequest } from '../../../shared/ad-hoc.ts'
import { Refusal } from '../../../shared/problem.ts'
import { mappingOf, unsafe, type Mapping } from '../../../shared/value.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import { listed } from '../../../shared/words.ts'
import { jobInventory } from '../../ansible/inventory/job-inventory.ts'
import type { PlaybookJob } from '../../ansible/playbook-job.ts'
import { resourcePath } from '../../platform/installation.ts'
import type { Store } from '../../store/store.ts'
import { holdsInventory } from '../../topology/host-names.ts'
import { getObject, getObjects } from '../../topology/objects.ts'
import { hostInventoryVariables } from '../host-variables.ts'
import type { RunKind } from '../run-kind.ts'
import { planOnHosts, type Party } from './plan-on-hosts.ts'

const LONGEST_TITLE = 60

interface AdHocState {
  parties: Record<string, Party>
  playbook: string
  extraVars: Mapping
  vaultPasswords?: GivenVaultPasswords
}

/** A name that has passed to another host since the launch must not bring the command there. */
function refuseIfMoved(store: Store, { clusterId, hosts }: Party): void {
  const launched = new Map(hosts.map(({ id, name }) => [id, name]))
  const moved = getObjects(store, [...launched.keys()], 'host')
    .filter((host) => !host.enabled || host.clusterId !== clusterId || host.name !== launched.get(host.id))
    .map(({ name }) => name)
  if (moved.length > 0)
    throw new Refusal('conflict', `Renamed, disabled or moved since the launch: ${listed(moved)}. Launch again.`)
}

/** A cluster's inventory is given whole, since a host's address may be a template that names other hosts. */
function accessTo(
  store: Store,
  { clusterId, hosts }: Party,
  privateDir: string,
  vaultPasswords: GivenVaultPasswords | undefined,
): Pick<PlaybookJob, 'inventory' | 'hosts' | 'secrets'> {
  if (clusterId !== null && holdsInventory(getObject(store, clusterId)))
    return jobInventory(store, clusterId, { vaultPasswords })
  const ids = hosts.map(({ id }) => id)
  const { byHost, secrets } = hostInventoryVariables(store, ids, privateDir)
  const nodes = mappingOf(hosts.map(({ id, name }) => [name, byHost.get(id)!]))
  return { inventory: { all: { hosts: nodes } }, hosts, secrets }
}

const carryingOut: Omit<RunKind<unknown, AdHocState>, 'plan'> = {
  prepare({ store, state }, step, { privateDir }) {
    const party = state.parties[step.id]!
    refuseIfMoved(store, party)
    const access = accessTo(store, party, privateDir, state.vaultPasswords)
    const projectDir = resourcePath('ansible', 'ad-hoc')
    // A limit would take a host's name for a group's, or for a pattern.
    const targets = { hosts: mappingOf(party.hosts.map(({ name }) => [name, {}])) }
    const inventory = { ...access.inventory, windlass_targets: targets }
    const playbooks = [join(projectDir, state.playbook)]
    return { type: 'ansible', job: { ...access, inventory, projectDir, playbooks, extraVars: state.extraVars } }
  },
  ended(run) {
    run.saveState({ ...run.state, vaultPasswords: undefined })
    return run.plan.warnings
  },
}

function titleOf(command: string): string {
  const characters = Array.from(command.trim().replace(/\s+/g, ' '))
  return `Run “${characters.slice(0, LONGEST_TITLE).join('')}${characters.length > LONGEST_TITLE ? '…' : ''}”`
}

export const commandKind: RunKind<CommandRequest, AdHocState> = {
  ...carryingOut,
  plan(store, { hostIds, command, become, vaultPasswords }) {
    const details = [`Runs in /bin/sh, ${become ? 'with become' : 'as the login user'}:`, command]
    const planned = planOnHosts(store, hostIds, { title: titleOf(command), details, hasNoCheckMode: true })
    // As an extra variable, the choice outranks what an inventory or connection says.
    const extraVars = { windlass_command: unsafe(command), ansible_become: become }
    return { ...planned, state: { parties: planned.state, playbook: 'command.yml', extraVars, vaultPasswords } }
  },
}

export const factsKind: RunKind<FactsRequest, AdHocState> = {
  ...carryingOut,
  plan(store, { hostIds, vaultPasswords }) {
    const planned = planOnHosts(store, hostIds, { title: 'Gather facts', details: ['Changes nothing on the hosts.'] })
    return { ...planned, state: { parties: planned.state, playbook: 'facts.yml', extraVars: {}, vaultPasswords } }
  },
}
