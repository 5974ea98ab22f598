import type { Problem } from '../../../shared/problem.ts'
import { readGraphTasks } from './grammar/graph-tasks.ts'
import { readMetadata, type MissingFolders } from './grammar/metadata.ts'
import { checkOpenStackFiles } from './grammar/openstack-files.ts'
import { PluginFiles } from './grammar/plugin-files.ts'
import { readSettings } from './grammar/settings.ts'
import { readTasks } from './grammar/tasks.ts'
import { isAtLeast, type FuelPlugin, type Metadata } from './model.ts'

export interface ReadPlugin {
  plugin: FuelPlugin
  warnings: Problem[]
}

function readContent(files: PluginFiles, metadata: Metadata): FuelPlugin {
  const format = metadata.packageVersion
  checkOpenStackFiles(files, format)
  return {
    ...metadata,
    tasks: readTasks(files, metadata),
    settings: readSettings(files, metadata),
    graphTasks: isAtLeast(format, '3.0.0') ? readGraphTasks(files, format) : [],
  }
}

/** Runs none of the plugin's code. Throws a `Refusal` that lists every problem. */
export function readPlugin(root: string, missingFolders: MissingFolders): ReadPlugin {
  const files = new PluginFiles(root)
  const metadata = readMetadata(files, missingFolders)
  const plugin = metadata && readContent(files, metadata)
  files.refuseIfAny('Validation failed.')
  return { plugin: plugin!, warnings: files.warnings }
}
