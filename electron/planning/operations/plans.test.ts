import { expect, test } from 'vitest'
import { Refusal } from '../../../shared/problem.ts'
import type { PlanRow } from '../../../shared/tdp.ts'
import { mergeCollections, placeCatalogue, type PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { readCollection } from '../../bundles/tdp/read-collection.ts'
import { collectionFiles } from '../../bundles/tdp/testing/collections.ts'
import { catalogueOfCase, recordedCases, type RecordedCase } from '../../bundles/tdp/testing/corpus.ts'
import { readInventory } from '../../formats/inventory/read.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { planDag } from './dag-plan.ts'
import { versionProblems } from './readiness.ts'
import { planReconfigure } from './reconfigure-plan.ts'
import { planResume } from './resume-plan.ts'
import { stagesOf } from './stages.ts'
import { readPlanText, writePlanText } from './text-plan.ts'
import { planWritten } from './written-plan.ts'

const catalogues = new Map<string, PlacedCatalogue>()

function rowsOf(recorded: RecordedCase): PlanRow[] {
  const { request, result, collections, inventory } = recorded
  const key = JSON.stringify([collections, inventory])
  if (!catalogues.has(key)) catalogues.set(key, catalogueOfCase(recorded, scratchFolder()))
  const catalogue = catalogues.get(key)!
  if (request.kind === 'reconfigure') return planReconfigure(catalogue, result.stale, request.rollingInterval).rows
  if (request.kind !== 'resume')
    return planWritten(catalogue, { ...request, type: request.kind === 'import' ? 'text' : request.kind })
  const rows = planDag(catalogue, request.of)
  const failedAt = rows.findIndex(({ operation }) => operation === request.failedAt)
  return planResume(
    catalogue,
    rows.map((row, index) => ({ row, succeeded: index < failedAt })),
  ).rows
}

const cases = recordedCases('dag', 'ops', 'import', 'resume', 'reconfigure')

test.each(cases.filter(({ result }) => !result.error))('$id gives the rows of tdp-lib', (recorded) => {
  expect(rowsOf(recorded)).toEqual(recorded.result.operations)
})

test.each(cases.filter(({ result, referenceDefect }) => result.error && !referenceDefect))(
  '$id is refused',
  (recorded) => {
    expect(() => rowsOf(recorded)).toThrow(Refusal)
  },
)

test.each(cases.filter(({ referenceDefect }) => referenceDefect))('$id runs, unlike in tdp-lib', (recorded) => {
  expect(rowsOf(recorded)).toEqual(recorded.request.operations.map((operation: string) => ({ operation, host: null })))
})

function small(): PlacedCatalogue {
  const folder = scratchFolder(
    collectionFiles({
      db_config: { after: [], hosts: 'all' },
      db_start: { after: ['db_config'], hosts: 'all' },
      db_restart: { hosts: 'all' },
    }),
  )
  return placeCatalogue(mergeCollections([readCollection(folder, 'own').collection]), readInventory(['a,b']).inventory)
}

test('the text form survives CRLF and a keyword inside a value, and reads back', () => {
  const catalogue = small()
  const rows = readPlanText(
    catalogue,
    '\uFEFF# note\r\ndb_config with note="turn on now"\r\n\r\ndb_restart with x=a with b on b\r\n',
  )
  expect(rows).toEqual([
    { operation: 'db_config', host: null, extraVars: ['note="turn on now"'] },
    { operation: 'db_restart', host: 'b', extraVars: ['x=a with b'] },
  ])
  expect(readPlanText(catalogue, writePlanText(rows))).toEqual(rows)
  expect(() => readPlanText(catalogue, 'db_config on c')).toThrow('cannot be read')
})

test('config rows share a process, and a restart rolls with its sleep', () => {
  const catalogue = small()
  const outline = (text: string, together?: boolean) =>
    stagesOf(catalogue, readPlanText(catalogue, text), together).map((stage) =>
      `${stage[0].operation} ${stage.map(({ host }) => host).join()}`.trim(),
    )
  const text = 'db_config on a\ndb_config on b\ndb_config on b\ndb_restart\nwait_sleep with wait_sleep_seconds=0'
  expect(outline(text)).toEqual([
    'db_config a,b',
    'db_config b',
    'db_restart a',
    'wait_sleep',
    'db_restart b',
    'wait_sleep',
  ])
  expect(outline('db_restart', true)).toEqual(['db_restart'])
})

test.each([
  ['2.17.9', 'tosit.tdp', null, 0],
  ['2.19.0', 'tosit.tdp', null, 1],
  ['2.20.1', 'our.own', '>=2.14', 0],
  ['2.18.0', 'our.own', '>=2.14,<2.18', 1],
])('ansible-core %s for %s that requires %s', (version, galaxyName, requiresAnsible, count) => {
  expect(
    versionProblems(version, [{ name: 'own', galaxyName, requiresAnsible, entries: [], playbooks: [] }]),
  ).toHaveLength(count)
})
