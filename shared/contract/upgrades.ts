import { z } from 'zod'
import { id } from '../model.ts'
import { formDescription } from '../parameters.ts'
import { upgradeAddress, upgradeEffect } from '../upgrades.ts'
import { command, nothing, query } from './method.ts'

const upgradeSummary = upgradeAddress.omit({ objectId: true }).extend({
  name: z.string(),
  displayName: z.string(),
  description: z.string(),
  /** Of the new bundle. */
  version: z.string(),
  edition: z.string(),
  scripted: z.boolean(),
  /** A text to confirm before launch. */
  disclaimer: z.string().nullable(),
  /** Why it cannot be launched now. */
  obstacles: z.array(z.string()),
})
export type UpgradeSummary = z.infer<typeof upgradeSummary>

const restorePointSummary = z.object({ bundleId: id, version: z.string(), edition: z.string(), createdAt: z.int() })
export type RestorePointSummary = z.infer<typeof restorePointSummary>

const ofObject = upgradeAddress.pick({ objectId: true })

export const upgradeMethods = {
  'upgrades.list': query({
    about: 'The upgrades that loaded bundles offer a cluster or provider, and the restore point of its last one',
    input: ofObject,
    output: z.object({ upgrades: z.array(upgradeSummary), restorePoint: restorePointSummary.nullable() }),
  }),
  'upgrades.form': query({ about: 'The launch form of an upgrade', input: upgradeAddress, output: formDescription }),
  'upgrades.preview': query({
    about: 'What an upgrade does to each service, component, mapping and value, and the issues that it leaves',
    input: upgradeAddress,
    output: z.object({ effects: z.array(upgradeEffect), issues: z.array(z.string()) }),
  }),
  'upgrades.forget': command({
    about: 'Drop the restore point of the last upgrade, which can then no longer be reverted',
    input: ofObject,
    output: nothing,
  }),
}
