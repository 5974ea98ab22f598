import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Mapping } from '../../../../shared/value.ts'
import { writeYaml } from '../../../formats/yaml/write.ts'
import { scratchFolder } from '../../../platform/testing/files.ts'

/** The files of a valid 2.0.0 plugin, with `metadata` laid over its own. */
export function pluginFiles(files: Record<string, string> = {}, metadata: Mapping = {}): Record<string, string> {
  const release = { os: 'ubuntu', version: '2014.2-6.1', mode: ['ha'] }
  return {
    'metadata.yaml': writeYaml({
      name: 'sample',
      title: 'Sample',
      version: '1.0.0',
      description: 'For tests',
      package_version: '2.0.0',
      fuel_version: ['6.1', '9.0'],
      licenses: [],
      authors: [],
      homepage: '',
      groups: [],
      releases: [{ ...release, deployment_scripts_path: 'scripts/', repository_path: 'packages' }],
      ...metadata,
    }),
    'environment_config.yaml': '',
    'tasks.yaml': '[]',
    ...files,
  }
}

export function pluginFolder(files: Record<string, string> = {}, metadata: Mapping = {}): string {
  const folder = scratchFolder(pluginFiles(files, metadata))
  for (const name of ['scripts', 'packages']) mkdirSync(join(folder, name), { recursive: true })
  return folder
}

/** One line of tasks.yaml. */
export function task(type: string, parameters: Mapping, fields: Mapping = {}): string {
  return `- ${JSON.stringify({ role: '*', stage: 'pre_deployment', type, parameters: { timeout: 60, ...parameters }, ...fields })}\n`
}
