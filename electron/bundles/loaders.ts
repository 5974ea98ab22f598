import { Refusal } from '../../shared/problem.ts'
import { isDefinitionFile } from './adcm/grammar/definition-files.ts'
import { adcmLoader } from './adcm/loader.ts'
import { fuelLoader } from './fuel/loader.ts'
import type { BundleFolder, BundleLoader } from './loader.ts'
import { playbooksLoader } from './playbooks/loader.ts'
import { tdpLoader } from './tdp/loader.ts'

/** The kinds with the plainest marks come first: nearly every bundle also holds playbooks. */
const loaders: BundleLoader[] = [fuelLoader, tdpLoader, adcmLoader, playbooksLoader]

export function loaderFor(folder: BundleFolder): BundleLoader {
  const loader = loaders.find(({ recognises }) => recognises(folder))
  if (loader) return loader
  if (folder.files.some(isDefinitionFile)) return adcmLoader
  throw new Refusal('invalid', `${folder.name} is not a bundle.`, [
    { message: 'It holds no playbook, and no config.yaml or config.yml.', remedy: "Choose the bundle's own folder." },
  ])
}
