import { counted, listed } from '../../shared/words.ts'
import { getBundle } from '../bundles/library.ts'
import { lossesIn } from '../topology/upgrades/effects.ts'
import { getHead, headIdOf } from '../topology/upgrades/family.ts'
import { dropRestorePoint, readRestorePoint } from '../topology/upgrades/restore-point.ts'
import { revertUpgrade } from '../topology/upgrades/revert.ts'
import { switchBundle } from '../topology/upgrades/switch.ts'
import { countedChange, type ScriptCall, type ScriptOutcome } from './script.ts'

function lossWarnings(losses: readonly string[]): string[] {
  return losses.length > 0 ? [`It drops ${counted(losses.length, 'setting')}: ${listed(losses, 20)}.`] : []
}

export function bundleSwitch({ store, owner, upgradeTo }: ScriptCall): ScriptOutcome {
  const head = getHead(store, owner.id)
  const { id, version } = getBundle(store, upgradeTo!)
  const unchanged = 'the bundle was switched earlier'
  if (head.prototype.bundleId === id) return { changes: [], unchanged }
  const effects = switchBundle(store, head, id)
  const count = (wanted: string): number =>
    effects.filter(({ part, fate }) => part === 'object' && fate === wanted).length
  return {
    changes: [
      { planned: `${head.name} to switch to version ${version}`, done: `${head.name} switched to version ${version}` },
      ...countedChange(count('added'), 'component', ['create', 'created']),
      ...countedChange(count('removed'), 'object', ['delete', 'deleted']),
    ],
    unchanged,
    warnings: lossWarnings(lossesIn(effects)),
  }
}

export function bundleRevert({ store, owner }: ScriptCall): ScriptOutcome {
  const point = readRestorePoint(store, headIdOf(owner))
  const unchanged = 'any upgrade was reverted or made final earlier'
  if (!point) return { changes: [], unchanged }
  const head = getHead(store, headIdOf(owner))
  const { version } = getBundle(store, point.bundleId)
  return {
    changes: [
      { planned: `${head.name} to revert to version ${version}`, done: `${head.name} reverted to version ${version}` },
    ],
    unchanged,
    warnings: lossWarnings(revertUpgrade(store, head, point)),
  }
}

export function beforeUpgradeClean({ store, owner }: ScriptCall): ScriptOutcome {
  const dropped = dropRestorePoint(store, headIdOf(owner))
  return {
    changes: countedChange(Number(dropped), 'restore point', ['drop', 'dropped'], ', which makes the upgrade final'),
    unchanged: 'the restore point was dropped earlier',
  }
}
