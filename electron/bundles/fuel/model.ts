import { packageVersion, type PackageVersion, type PlatformOs, type PluginStage } from '../../../shared/plugins.ts'
import type { Restrictable } from '../../../shared/restrictions.ts'
import type { Mapping } from '../../../shared/value.ts'

/** The role of Fuel's own server. A cluster names one of its hosts for it. */
export const MASTER = 'master'

/** Where Fuel's server keeps plugins, and so where an RPM puts one. */
export const INSTALL_FOLDER = '/var/www/nailgun/plugins'

export interface Release {
  os: PlatformOs
  /** `<openstack>-<platform>`, such as `mitaka-9.0`. */
  version: string
  scriptsPath: string
  repositoryPath: string
}

export interface Metadata {
  name: string
  title: string
  version: string
  description: string
  packageVersion: PackageVersion
  fuelVersions: string[]
  releases: Release[]
  licenses: string[]
  authors: string[]
  homepage: string
  buildVersion: string
}

export interface FileModes {
  permissions: string
  dirPermissions: string
}

export type TaskAction =
  | { type: 'shell'; cmd: string }
  | { type: 'puppet'; manifest: string; modules: string }
  | { type: 'reboot' }
  | { type: 'sync'; src: string; dst: string }
  | ({ type: 'upload_file'; path: string; data: string } & FileModes)
  | ({ type: 'copy_files'; files: { src: string; dst: string }[] } & FileModes)

export type Task = TaskAction & {
  roles: '*' | string[]
  stage: PluginStage
  stageNumber: number
  /** Seconds for all tries together. 0 sets no limit. */
  timeout: number
  retries: number
  interval: number
  /** From the host's copy of the scripts, unless it is absolute. */
  cwd: string
  failOnError: boolean
  diagnosticName: string
  /** As the author wrote them, for the log. */
  parameters: Mapping
}

export interface Setting extends Restrictable {
  check?: { pattern: string; error: string }
  /** Makes the first value when the plugin is enabled. */
  generator?: string
}

export interface FuelPlugin extends Metadata {
  tasks: Task[]
  settings: Setting[]
  /** The ids in deployment_tasks.yaml. */
  graphTasks: string[]
}

export function isAtLeast(format: PackageVersion, oldest: PackageVersion): boolean {
  return packageVersion.options.indexOf(format) >= packageVersion.options.indexOf(oldest)
}

/** As numbers: 10.0 is later than 6.1, and 9.0 equals 9.0.0. */
export function comparePlatforms(left: string, right: string): number {
  const [ours, theirs] = [left.split('.'), right.split('.')]
  return [0, 1, 2].map((part) => Number(ours[part] ?? 0) - Number(theirs[part] ?? 0)).find(Boolean) ?? 0
}

/** The folder inside a package and on the hosts. From 2.0.0 a patch release takes the place of its predecessor. */
export function topFolder({ name, version, packageVersion: format }: Metadata): string {
  return `${name}-${format === '1.0.0' ? version : version.split('.').slice(0, 2).join('.')}`
}
