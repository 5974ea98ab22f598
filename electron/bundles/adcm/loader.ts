import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDefinitionFile } from './grammar/definition-files.ts'
import type { AdcmBundle } from './model.ts'
import { readAdcmBundle } from './read-bundle.ts'
import type { BundleLoader } from '../loader.ts'

// Any Ansible project may have a config.yml. The text is searched, not parsed, so that a broken bundle is still recognised.
function looksLikeDefinition(text: string): boolean {
  const namesPrototype =
    /\btype["']?\s*:\s*["']?(cluster|service|provider|host|adcm)\b/.test(text) && /\bversion["']?\s*:/.test(text)
  return namesPrototype || /\b(script_type|contract_version|adcm_min_version)\s*:/.test(text)
}

export const adcmLoader: BundleLoader<Pick<AdcmBundle, 'contractVersion'>> = {
  kind: 'adcm',
  recognises: (folder) =>
    folder.files
      .filter(isDefinitionFile)
      .some((path) => looksLikeDefinition(readFileSync(join(folder.root, path), 'utf8'))),
  read(folder) {
    const { contractVersion, ...bundle } = readAdcmBundle(folder)
    return { ...bundle, definition: { contractVersion }, warnings: [] }
  },
}
