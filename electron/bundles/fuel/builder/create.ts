import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { LOWEST_PLATFORM, packageVersion, platformOs, type PackageVersion } from '../../../../shared/plugins.ts'
import { Refusal } from '../../../../shared/problem.ts'
import { resourcePath } from '../../../platform/installation.ts'
import { listFolder } from '../../folder.ts'
import { NAME_REMEDY, PLUGIN_NAME } from '../grammar/metadata.ts'
import { isAtLeast } from '../model.ts'

const OPENSTACK: Record<PackageVersion, string> = {
  '1.0.0': '2014.2',
  '2.0.0': '2014.2',
  '3.0.0': '2015.1.0',
  '4.0.0': 'liberty',
  '5.0.0': 'mitaka',
}

/** Each format's folder holds what it adds to the files of the formats before it. */
function skeletonOf(format: PackageVersion): Map<string, string> {
  const files = new Map([['.gitignore', '.build/\n*.fp\n*.noarch.rpm\n']])
  for (const os of platformOs.options) files.set(`repositories/${os}/.gitkeep`, '')
  const layers = packageVersion.options
    .filter((layer) => isAtLeast(format, layer))
    .map((layer) => resourcePath('plugin-skeleton', layer))
  for (const layer of layers) {
    for (const { path } of listFolder(layer).filter(({ stats }) => stats.isFile()))
      files.set(path, (files.get(path) ?? '') + readFileSync(join(layer, path), 'utf8'))
  }
  return files
}

/** Writes a plugin that builds and runs as it is. It takes its name from the folder. */
export function createPlugin(folder: string, format: PackageVersion): void {
  const name = basename(folder)
  if (!PLUGIN_NAME.test(name)) throw new Refusal('invalid', `"${name}" is not a valid plugin name. ${NAME_REMEDY}`)
  if (existsSync(folder)) throw new Refusal('conflict', `${folder} exists already. Choose another name.`)
  const words: Record<string, string> = {
    name,
    format,
    platform: LOWEST_PLATFORM[format],
    openstack: OPENSTACK[format],
  }
  for (const [path, template] of skeletonOf(format)) {
    const isProgram = template.startsWith('#!')
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(
      join(folder, path),
      template.replace(/@(\w+)@/g, (_, word: string) => words[word]!),
      { mode: isProgram ? 0o755 : 0o644 },
    )
  }
}
