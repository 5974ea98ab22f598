import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import {
  LOWEST_PLATFORM,
  packageVersion,
  PLATFORM_VERSION,
  platformOs,
  type PackageVersion,
} from '../../../../shared/plugins.ts'
import { keyText, type Value } from '../../../../shared/value.ts'
import type { Field } from '../../adcm/grammar/field.ts'
import { leavesFolder } from '../../folder.ts'
import { comparePlatforms, isAtLeast, type Metadata, type Release } from '../model.ts'
import type { PluginFiles } from './plugin-files.ts'
import { readMatching, records } from './values.ts'

export const PLUGIN_NAME = /^[a-z0-9_-]+$/
export const NAME_REMEDY = 'Use only lower-case Latin letters, digits, "-" and "_".'

const GROUPS = ['network', 'storage', 'storage::cinder', 'storage::glance', 'hypervisor', 'monitoring']

/** Git keeps no empty folder, so a checkout may lack one that a package must have. */
export type MissingFolders = 'refuse' | 'warn'

function readFolder(files: PluginFiles, field: Field, missing: MissingFolders): string {
  const path = field.text()
  if (path === undefined) return ''
  if (leavesFolder(path)) {
    field.report(`The path "${path}" leads outside the plugin.`, 'Name a folder from the root of the plugin.')
  } else if (!existsSync(join(files.root, path, '/'))) {
    const words = [`The plugin has no folder "${path}".`, 'Create it, even if it stays empty.'] as const
    if (missing === 'refuse') field.report(...words)
    else files.warn(field, ...words)
  }
  return posix.join(path, '.')
}

function readRelease(files: PluginFiles, release: Field, missing: MissingFolders): Release {
  for (const mode of release.need('mode').items()) mode.oneOf(['ha', 'multinode'])
  return {
    os: release.need('os').oneOf(platformOs.options) ?? 'ubuntu',
    version: release.need('version').text() ?? '',
    scriptsPath: readFolder(files, release.need('deployment_scripts_path'), missing),
    repositoryPath: readFolder(files, release.need('repository_path'), missing),
  }
}

function readFuelVersion(field: Field, format: PackageVersion | undefined): string[] {
  const version = readMatching(field, PLATFORM_VERSION, "Write two or three numbers, such as '9.0'.")
  if (version === undefined || format === undefined) return []
  const lowest = LOWEST_PLATFORM[format]
  if (comparePlatforms(version, lowest) < 0) {
    field.report(
      `Package version ${format} does not work with Fuel ${version}: it needs ${lowest} or later.`,
      `Remove '${version}' from fuel_version, or use an older package version.`,
    )
  }
  return [version]
}

function checkGroups(field: Field, format: PackageVersion): void {
  const seen = new Set<Value | undefined>()
  for (const group of field.items()) {
    const name = group.oneOf(isAtLeast(format, '4.0.0') ? [...GROUPS, 'equipment'] : GROUPS)
    if (name && seen.has(name)) group.report(`The group "${name}" is listed twice.`, 'Keep one of them.')
    seen.add(name)
  }
}

function readFormat(field: Field): PackageVersion | undefined {
  const format = packageVersion.safeParse(field.value).data
  if (format || !field.given) return format
  const choices = packageVersion.options.map((option) => `'${option}'`).join(', ')
  return field.report(`"${keyText(field.value!)}" is not a package version.`, `Use one of ${choices}.`)
}

function readCredits(root: Field, format: PackageVersion): Pick<Metadata, 'licenses' | 'authors' | 'homepage'> {
  if (format === '1.0.0') return { licenses: [], authors: [], homepage: '' }
  checkGroups(root.need('groups'), format)
  if (isAtLeast(format, '4.0.0')) root.need('is_hotpluggable').flag()
  return {
    licenses: root.need('licenses').texts(),
    authors: root.need('authors').texts(),
    homepage: root.need('homepage').text() ?? '',
  }
}

/** Undefined if the package version is not known, since the rules for everything else follow from it. */
export function readMetadata(files: PluginFiles, missing: MissingFolders): Metadata | undefined {
  const root = files.open('metadata.yaml', { required: true, mayBeEmpty: false })
  if (!root.mapping()) return undefined
  const format = readFormat(root.need('package_version'))
  const common = {
    name: readMatching(root.need('name'), PLUGIN_NAME, NAME_REMEDY) ?? '',
    title: root.need('title').text() ?? '',
    version: readMatching(root.need('version'), /^[\w.+~-]+$/, "Write a version such as '1.0.0'.") ?? '',
    description: root.need('description').text() ?? '',
    fuelVersions: root
      .need('fuel_version')
      .items()
      .flatMap((item) => readFuelVersion(item, format)),
    releases: records(root.need('releases')).map((release) => readRelease(files, release, missing)),
  }
  if (!format) return undefined
  const buildVersion = isAtLeast(format, '3.0.0') ? root.get('build_version').version() : undefined
  return { ...common, ...readCredits(root, format), packageVersion: format, buildVersion: buildVersion ?? '1' }
}
