import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { describeProblem, toFailure } from '../../../shared/problem.ts'
import { toAnsibleJson } from '../../../shared/value.ts'
import { corpusRoot, hasCorpus, scratchFolder } from '../../platform/testing/files.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { saveConfig, viewConfig } from '../../topology/config/object-config.ts'
import { describeObject } from '../../topology/object-detail.ts'
import { listImports } from '../../topology/imports/by-hand.ts'
import { readObjects } from '../../topology/objects.ts'
import { isAvailable } from './masking.ts'
import { offersOf } from './offers.ts'
import { launchFormOf } from './plan-action.ts'
import { loadCorpusBundle } from './testing/corpus.ts'
import { preparedJobs } from './testing/prepared-jobs.ts'
import { createObjects, filledIn } from './testing/ready-estate.ts'

/** Why the work was refused, if it was. Any other error fails the test. */
async function refusalIn(work) {
  try {
    await work()
  } catch (error) {
    const { code, message, problems } = toFailure(error)
    if (code === 'internal') throw error
    return [message, ...problems.map(describeProblem)].join(' ')
  }
}

async function render(store, offer, privateDir) {
  const address = { objectId: offer.target.id, ownerId: offer.owner.id, action: offer.action.name }
  const form = filledIn(launchFormOf(store, offer))
  for (const { inventory } of await preparedJobs(store, { ...address, form }, privateDir)) {
    const { vars } = JSON.parse(toAnsibleJson(inventory)).all
    expect(vars.cluster ?? vars.provider).toMatchObject({ name: 'sample' })
  }
}

async function outcomesOf(bundle) {
  const store = scratchStore()
  createObjects(store, await loadCorpusBundle(store, bundle), 'sample')
  // The further hosts of a cluster offer nothing that the first does not.
  const objects = readObjects(store, undefined).filter(({ type, name }) => type !== 'host' || name === 'sample-1')
  for (const object of objects) {
    describeObject(store, object.id)
    listImports(store, object.id)
    const form = filledIn(viewConfig(store, object))
    await refusalIn(() => saveConfig(store, object, form, { message: '', author: null, byBundle: true }))
  }
  const offers = objects.flatMap((object) => offersOf(store, object))
  const privateDir = scratchFolder()
  const outcomes = []
  const { open = [], masked = [] } = Object.groupBy(offers, ({ action, owner }) =>
    isAvailable(action.masking, owner) ? 'open' : 'masked',
  )
  for (const offer of masked) await refusalIn(() => launchFormOf(store, offer))
  for (const offer of open)
    outcomes.push({
      bundle,
      action: offer.action.name,
      refusal: await refusalIn(() => render(store, offer, privateDir)),
    })
  return outcomes
}

test.skipIf(!hasCorpus)(
  "every action of ADCM's test bundles renders, or is refused with a reason",
  { timeout: 180_000 },
  async () => {
    const outcomes = []
    for (const bundle of readdirSync(join(corpusRoot, 'adcm/valid'))) outcomes.push(...(await outcomesOf(bundle)))
    const refused = outcomes.filter(({ refusal }) => refusal)
    const foreseen = /mode is already off|required import \w+ is not bound|required value: patterned_string/
    expect(refused.filter(({ refusal }) => !foreseen.test(refusal))).toEqual([])
    expect(outcomes.length - refused.length).toBe(771)
  },
)
