import { LOWEST_PLATFORM, type Platform } from '../../../shared/plugins.ts'
import type { Problem } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { comparePlatforms, type FuelPlugin, type Release } from '../../bundles/fuel/model.ts'

function platformOfRelease({ version }: Release): string {
  return version.split('-').at(-1)!
}

/** Of the releases for the cluster's system, the latest that is not ahead of its platform, or else the first. */
export function releaseFor({ releases }: FuelPlugin, { os, version }: Platform): Release | undefined {
  const ofSystem = releases
    .filter((release) => release.os === os)
    .sort((left, right) => comparePlatforms(platformOfRelease(left), platformOfRelease(right)))
  return ofSystem.findLast((release) => comparePlatforms(platformOfRelease(release), version) <= 0) ?? ofSystem[0]
}

/** Why a plugin cannot run on a platform, whatever its settings and hosts. */
export function misfits(plugin: FuelPlugin, platform: Platform): Problem[] {
  const { name, graphTasks, fuelVersions, packageVersion } = plugin
  const lowest = fuelVersions.toSorted(comparePlatforms)[0] ?? LOWEST_PLATFORM[packageVersion]
  return [
    graphTasks.length > 0 && {
      message: `${name} has tasks in deployment_tasks.yaml (${listed(graphTasks, 3)}), which hook into Fuel's own OpenStack graph.`,
      remedy: 'Windlass has no such graph. Move them to tasks.yaml, or disable the plugin.',
    },
    comparePlatforms(platform.version, lowest) < 0 && {
      message: `${name} needs platform version ${lowest} or later, and the cluster has ${platform.version}.`,
      remedy: "Raise the cluster's platform version, or disable the plugin.",
    },
    !releaseFor(plugin, platform) && {
      message: `${name} has no release for ${platform.os}.`,
      remedy: "Change the operating system of the cluster's platform, or disable the plugin.",
    },
  ].filter((problem) => problem !== false)
}

export function fitWarnings({ name, fuelVersions }: FuelPlugin, { version }: Platform): string[] {
  if (fuelVersions.length === 0 || fuelVersions.some((named) => comparePlatforms(named, version) === 0)) return []
  return [`${name} was written for platform ${listed(fuelVersions)}, and the cluster has ${version}.`]
}
