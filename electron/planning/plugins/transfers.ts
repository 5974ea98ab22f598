import { existsSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { Refusal } from '../../../shared/problem.ts'
import { leavesFolder } from '../../bundles/folder.ts'
import { INSTALL_FOLDER, type Task } from '../../bundles/fuel/model.ts'
import type { Payload, Transfer } from './state.ts'

/** How Fuel's hosts name a plugin's files on its server. */
const PLUGINS_OVER_RSYNC = /^rsync:\/\/[^/]*\/plugins\//

function refuse(message: string, remedy: string): never {
  throw new Refusal('invalid', message, [{ message, remedy }])
}

/** The path below the plugin's root, for each way of naming one of its own files. */
function placeInPlugin(src: string, { root, topFolder, release }: Payload): string | undefined {
  const path = src.replace(PLUGINS_OVER_RSYNC, `${INSTALL_FOLDER}/`)
  const installed = `${INSTALL_FOLDER}/${topFolder}/`
  if (`${path}/`.startsWith(installed)) return posix.join('.', path.slice(installed.length))
  if (path.startsWith('/')) return undefined
  const amongScripts = posix.join(release.scriptsPath, path)
  return !leavesFolder(amongScripts) && existsSync(join(root, amongScripts)) ? amongScripts : posix.normalize(path)
}

function sourceOf(src: string, payload: Payload, kind: 'file' | 'any'): Omit<Transfer, 'dst'> {
  const remedy = 'Name a file of the plugin, or a full path on the master.'
  if (src.includes('://') && !PLUGINS_OVER_RSYNC.test(src))
    refuse(`${src} is neither the plugin nor the master.`, remedy)
  const member = placeInPlugin(src, payload)
  if (member === undefined) {
    const onMaster = posix.normalize(src.replace(PLUGINS_OVER_RSYNC, `${INSTALL_FOLDER}/`))
    return { origin: 'master', member: onMaster.slice(1) || '.' }
  }
  if (leavesFolder(member)) refuse(`${src} leads outside the plugin.`, remedy)
  if (!existsSync(join(payload.root, member))) refuse(`The plugin has no ${src}.`, remedy)
  if (kind === 'file' && statSync(join(payload.root, member)).isDirectory())
    refuse(`${src} is a folder.`, 'Use a sync task for a folder.')
  return { origin: 'plugin', member }
}

/** Nothing is ever read from the operator's machine outside the plugin. Throws a `Refusal` for any other source. */
export function transfersOf(task: Task, payload: Payload, clusterId: number): Transfer[] {
  const filled = (path: string): string => path.replaceAll('{CLUSTER_ID}', String(clusterId))
  if (task.type === 'copy_files')
    return task.files.map(({ src, dst }) => ({ ...sourceOf(filled(src), payload, 'file'), dst }))
  if (task.type !== 'sync') return []
  // As in rsync, a source that ends in a slash stands for its content.
  const dst = posix.join(task.dst, task.src.endsWith('/') ? '.' : posix.basename(task.src))
  if (dst === '/') refuse('A sync to / would delete everything else on the host.', 'Name a folder below it.')
  return [{ ...sourceOf(filled(task.src), payload, 'any'), dst }]
}
