import type { VersionBound, VersionRange } from '../model.ts'
import type { Field } from './field.ts'

function readBound(field: Field, side: 'min' | 'max'): VersionBound | undefined {
  field.exclusive([side, `${side}_strict`])
  const [inclusive, strict] = [field.get(side).version(), field.get(`${side}_strict`).version()]
  const version = inclusive ?? strict
  return version === undefined ? undefined : { version, strict: inclusive === undefined }
}

export function readVersionRange(field: Field): VersionRange {
  field.has([], ['min', 'min_strict', 'max', 'max_strict'])
  return { min: readBound(field, 'min'), max: readBound(field, 'max') }
}
