import type { ValueChange } from '../../shared/parameters.ts'
import { Refusal } from '../../shared/problem.ts'
import { entriesOf, isMapping, keyText, kindOf, mappingOf, type Value } from '../../shared/value.ts'
import { consoleVault } from '../ansible/console-vault.ts'
import { decryptVault } from '../formats/vault.ts'
import type { ConfigNote } from '../topology/config/object-config.ts'
import type { ScriptCall } from './script.ts'

/** The console's vault password does not outlast the process, so what it encrypted for a template is opened again. */
function opened(text: string): string {
  try {
    return decryptVault(text, consoleVault.password)
  } catch (error) {
    // Plain text, or the bundle's own vault text.
    if (error instanceof Refusal) return text
    throw error
  }
}

function plain(subject: Value): Value {
  if (Array.isArray(subject)) return subject.map(plain)
  if (isMapping(subject)) return mappingOf(entriesOf(subject).map(([key, item]) => [key, plain(item)]))
  return ['string', 'unsafe', 'vault'].includes(kindOf(subject)) ? opened(keyText(subject)) : subject
}

/** Values as a configuration stores them, without the wrapping in which they passed through a template. */
export function storableChanges(changes: readonly ValueChange[]): ValueChange[] {
  return changes.map(({ key, value }) => ({ key, value: plain(value) }))
}

export function revisionNote({ action }: Pick<ScriptCall, 'action'>): ConfigNote {
  return { message: `Set by the action "${action.displayName}"`, author: null, byBundle: true }
}
