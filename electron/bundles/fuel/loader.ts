import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { BundleLoader } from '../loader.ts'
import type { FuelPlugin } from './model.ts'
import { readPlugin } from './read-plugin.ts'

export const fuelLoader: BundleLoader<FuelPlugin> = {
  kind: 'fuel',
  recognises: ({ root, files }) =>
    files.includes('environment_config.yaml') ||
    (files.includes('metadata.yaml') &&
      /\b(package|fuel)_version\b/.test(readFileSync(join(root, 'metadata.yaml'), 'utf8'))),
  read({ root }) {
    const { plugin, warnings } = readPlugin(root, 'warn')
    const { name, title, description, version } = plugin
    return {
      name,
      displayName: title || name,
      description,
      version,
      edition: '',
      definition: plugin,
      prototypes: [],
      warnings,
    }
  },
}
