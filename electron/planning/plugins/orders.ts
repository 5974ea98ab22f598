import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { create as createTar } from 'tar'
import { mappingOf, type Mapping } from '../../../shared/value.ts'
import { holdsPackages } from '../../bundles/fuel/builder/repositories.ts'
import type { Task } from '../../bundles/fuel/model.ts'
import type { Hook, Payload, PluginsState, Transfer } from './state.ts'

/** Playbooks of `resources/ansible/fuel`, and what they are told. Paths on a host start at the cluster's folder. */
export interface Order {
  playbook: string
  variables: Mapping
}

const PUPPET_SUCCESS = [0, 2]

function scriptsFolder({ topFolder }: Payload): string {
  return `fuel/plugins/${topFolder}`
}

/** Links are followed, and never lead out of a loaded plugin. */
async function pack({ root }: Payload, members: string[], privateDir: string): Promise<string> {
  const file = join(privateDir, 'plugin.tar')
  await createTar(
    { file, cwd: root, follow: true, portable: true },
    members.map((member) => `./${member}`),
  )
  return file
}

export async function deliveryOrder(state: PluginsState, payload: Payload, privateDir: string): Promise<Order> {
  const { root, topFolder, release } = payload
  const has = (path: string): boolean => existsSync(join(root, path))
  const hasPackages = has(release.repositoryPath) && holdsPackages(join(root, release.repositoryPath), release.os)
  const repository = `fuel/repositories/${topFolder}`
  const items = [
    ...(has(release.scriptsPath) ? [{ member: release.scriptsPath, dst: scriptsFolder(payload) }] : []),
    ...(hasPackages ? [{ member: release.repositoryPath, dst: repository }] : []),
  ]
  const members = items.map(({ member }) => member)
  return {
    playbook: 'deliver.yml',
    variables: {
      items,
      archive: members.length > 0 ? await pack(payload, members, privateDir) : '',
      scripts: scriptsFolder(payload),
      repository: hasPackages ? { name: topFolder, path: repository, os: release.os } : null,
      astute: state.astute.common,
      identities: mappingOf(state.astute.byHost),
    },
  }
}

async function transferVariables({ payload, transfers }: Hook, privateDir: string): Promise<Mapping> {
  const { plugin = [], master = [] } = Object.groupBy(transfers, ({ origin }) => origin)
  const membersOf = (some: Transfer[]): string[] => [...new Set(some.map(({ member }) => member))]
  const parcel = (archive: string, some: Transfer[]): Mapping => ({
    archive,
    items: some.map(({ member, dst }) => ({ member, dst })),
  })
  const fetched = join(privateDir, 'master.tar')
  return {
    from_master: { archive: fetched, members: membersOf(master) },
    parcels: [
      ...(plugin.length > 0 ? [parcel(await pack(payload, membersOf(plugin), privateDir), plugin)] : []),
      ...(master.length > 0 ? [parcel(fetched, master)] : []),
    ],
  }
}

async function ownOrder(hook: Hook, task: Exclude<Task, { type: 'reboot' }>, privateDir: string): Promise<Order> {
  switch (task.type) {
    case 'shell':
      return { playbook: 'command.yml', variables: { argv: ['/bin/sh', '-c', task.cmd], success: [0] } }
    case 'puppet': {
      const argv = ['puppet', 'apply', '--detailed-exitcodes', '--color=false', `--modulepath=${task.modules}`]
      return { playbook: 'command.yml', variables: { argv: [...argv, task.manifest], success: PUPPET_SUCCESS } }
    }
    case 'upload_file': {
      const modes = { permissions: task.permissions, dir_permissions: task.dirPermissions }
      return { playbook: 'upload.yml', variables: { ...modes, path: task.path, data: task.data } }
    }
    case 'copy_files': {
      const modes = { permissions: task.permissions, dir_permissions: task.dirPermissions }
      return { playbook: 'transfer.yml', variables: { ...modes, ...(await transferVariables(hook, privateDir)) } }
    }
    case 'sync':
      return { playbook: 'transfer.yml', variables: await transferVariables(hook, privateDir) }
  }
}

export async function taskOrder(
  hook: Hook,
  task: Exclude<Task, { type: 'reboot' }>,
  privateDir: string,
): Promise<Order> {
  const { playbook, variables } = await ownOrder(hook, task, privateDir)
  const { type, timeout, retries, interval } = task
  const cwd = /^[/~]/.test(task.cwd) ? task.cwd : posix.join(scriptsFolder(hook.payload), task.cwd)
  return { playbook, variables: { ...variables, type, cwd, timeout, retries, interval } }
}
