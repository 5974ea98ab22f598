import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { AdcmBundle } from './adcm/model.ts'
import { readAdcmBundle } from './adcm/read-bundle.ts'
import type { BundleFolder, BundleLoader } from './loader.ts'

export function definitionFiles({ files }: BundleFolder): string[] {
  return files.filter((path) => /(^|\/)config\.ya?ml$/.test(path))
}

// Any Ansible project may have a config.yml. The text is searched, not parsed, so that a broken bundle is still recognised.
function looksLikeDefinition(text: string): boolean {
  const namesPrototype =
    /\btype["']?\s*:\s*["']?(cluster|service|provider|host|adcm)\b/.test(text) && /\bversion["']?\s*:/.test(text)
  return namesPrototype || /\b(script_type|contract_version|adcm_min_version)\s*:/.test(text)
}

export const adcmLoader: BundleLoader<Pick<AdcmBundle, 'contractVersion'>> = {
  kind: 'adcm',
  recognises: (folder) =>
    definitionFiles(folder).some((path) => looksLikeDefinition(readFileSync(join(folder.root, path), 'utf8'))),
  read({ root }) {
    const { contractVersion, ...bundle } = readAdcmBundle(root)
    return { ...bundle, definition: { contractVersion }, warnings: [] }
  },
}
