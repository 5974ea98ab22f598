import { existsSync, globSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { Value } from '../../../shared/value.ts'
import { searchPath } from '../../ansible/environment.ts'
import { readProjectConfig } from '../../ansible/project-config.ts'
import type { CollectionCopy } from '../../topology/tdp/clusters.ts'
import { readTasks, type Library } from './playbook-reach.ts'

/** Where a run's playbooks are, and where and with what they start. */
export interface Site {
  /** The working directory, with the site's `ansible.cfg` and `files/`. */
  folder: string
  executable: string
  collections: CollectionCopy[]
}

/** Ansible finds a collection only below `ansible_collections/NAMESPACE/NAME`, so a link puts the copy there. */
export function linkCollection({ root, galaxyName }: CollectionCopy): { root: string; searchPath: string[] } {
  if (galaxyName === null) return { root, searchPath: [] }
  const folder = `${root}.linked`
  const link = join(folder, 'ansible_collections', ...galaxyName.split('.'))
  if (!existsSync(link)) {
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(join('../../..', root.slice(dirname(root).length)), link)
  }
  return { root: link, searchPath: [folder] }
}

/** The `ansible` package brings its collections in the Python folders beside the program. */
function pythonFolders(executable: string): string[] {
  const prefix = dirname(dirname(realpathSync(executable)))
  const beside = globSync('{,local/,libexec/}lib{,64}/python3*/{site,dist}-packages', { cwd: prefix })
  const personal = globSync('.local/lib/python3*/site-packages', { cwd: homedir() })
  return [
    ...beside.map((folder) => join(prefix, folder)),
    ...personal.map((folder) => join(homedir(), folder)),
    ...(process.env.PYTHONPATH?.split(':') ?? []),
  ]
}

/** The files of a bundle's copy never change, so they are parsed once. */
const parsed = new Map<string, Value>()

/** What Ansible will be able to find when it runs at this site. */
export function libraryOf({ folder, executable, collections }: Site): Library {
  const config = readProjectConfig(folder)
  const expand = (path: string): string => resolve(folder, path.replace(/^~(?=\/)/, homedir()))
  const installed = [...searchPath('collections', config).map(expand), ...pythonFolders(executable)]
  return {
    collection: (name) =>
      collections.findLast(({ galaxyName }) => galaxyName === name)?.root ??
      [...collections.map(({ root }) => join(root, 'playbooks/collections')), ...installed]
        .map((path) => join(path.replace(/\/ansible_collections\/?$/, ''), 'ansible_collections', ...name.split('.')))
        .find((path) => existsSync(path)),
    roleFolders: [...collections.map(({ root }) => join(root, 'roles')), ...searchPath('roles', config).map(expand)],
    read(path) {
      if (!collections.some(({ root }) => path.startsWith(`${root}/`))) return readTasks(path)
      if (!parsed.has(path)) parsed.set(path, readTasks(path))
      return parsed.get(path)!
    },
  }
}
