import { byCodePoint } from '../../../shared/words.ts'
import type { VersionBound, VersionRange } from './model.ts'

/** The release of ADCM that `adcm_min_version` is compared with. */
export const ADCM_VERSION = '3.0.0'

const DATE_STYLE = /^\d{4}\.\d\d?\.\d\d?\.\d\d?(?:[-_.]?[0-9a-z]{8})?$/i

function compareSegments(left: string | undefined, right: string | undefined): number {
  const rank = (segment: string | undefined): number =>
    segment === '~' ? 0 : segment === undefined ? 1 : /^\d/.test(segment) ? 3 : 2
  if (rank(left) !== rank(right)) return rank(left) - rank(right)
  return rank(left) === 3 ? Number(BigInt(left!) - BigInt(right!)) : byCodePoint(left!, right!)
}

/** RPM order: negative when `left` is older. `1.0~rc1` < `1.0` < `1.0-rc1` < `1.0.0` < `1.10`. */
export function compareVersions(left: string, right: string): number {
  const [ours = [], theirs = []] = [left, right].map((version): string[] => version.match(/\d+|[a-z]+|~/gi) ?? [])
  for (let index = 0; index < Math.max(ours.length, theirs.length); index++) {
    const order = compareSegments(ours[index], theirs[index])
    if (order !== 0) return Math.sign(order)
  }
  return 0
}

export function inRange(version: string, { min, max }: VersionRange): boolean {
  const clears = (bound: VersionBound | undefined, side: number): boolean =>
    !bound || compareVersions(version, bound.version) * side >= Number(bound.strict)
  return clears(min, 1) && clears(max, -1)
}

/** ADCM's date-style versions came before all the others. */
export function needsNewerAdcm(minVersion: string): boolean {
  return !DATE_STYLE.test(minVersion) && compareVersions(minVersion, ADCM_VERSION) > 0
}

export function describeRange({ min, max }: VersionRange): string {
  const bounds = [
    ...(min ? [`${min.strict ? 'above' : 'from'} ${min.version}`] : []),
    ...(max ? [`${max.strict ? 'below' : 'up to'} ${max.version}`] : []),
  ]
  return bounds.length > 0 ? `versions ${bounds.join(' and ')}` : 'any version'
}
