import { expect, test } from 'vitest'
import { compareVersions, inRange, needsNewerAdcm } from './versions.ts'

test('versions are in RPM order', () => {
  const ascending = [
    '1.0~rc1',
    '1.0',
    '1.0-rc1',
    '1.0.0',
    '1.2',
    '1.10',
    '2',
    '20000000000000000001',
    '20000000000000000002',
  ]
  expect(ascending.toReversed().sort(compareVersions)).toEqual(ascending)
  expect(compareVersions('1_02', '1.2')).toBe(0)
})

test('a strict bound leaves its own version out', () => {
  const range = { min: { version: '1.0', strict: false }, max: { version: '2.0', strict: true } }
  expect(['0.9', '1.0', '1.10', '2.0'].map((version) => inRange(version, range))).toEqual([false, true, true, false])
})

test('a date-style ADCM version is older than any other', () => {
  expect(['2022.08.10.17', '2023.10.10.08-1a2b3c4d', '2.8.0', '10.0.0'].map(needsNewerAdcm)).toEqual([
    false,
    false,
    false,
    true,
  ])
})
