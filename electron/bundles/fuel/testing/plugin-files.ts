import type { Mapping } from '../../../../shared/value.ts'
import { writeYaml } from '../../../formats/yaml/write.ts'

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

/** One line of tasks.yaml. */
export function task(type: string, parameters: Mapping, fields: Mapping = {}): string {
  return `- ${JSON.stringify({ role: '*', stage: 'pre_deployment', type, parameters: { timeout: 60, ...parameters }, ...fields })}\n`
}
