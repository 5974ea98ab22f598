import type { Edge } from '../../../shared/plan.ts'
import type { Script, ScriptEntry, ScriptGroup } from '../../bundles/adcm/model.ts'

export function leavesOf(entries: readonly ScriptEntry[]): Script[] {
  return entries.flatMap((entry) => (entry.type === 'group' ? leavesOf(entry.scripts) : [entry]))
}

export interface ScriptStep {
  id: string
  script: Script
  /** The group that holds it, if any. */
  fold: string | null
}

/** A list of scripts is a chain; a parallel group fans out and joins again. */
export function arrangeScripts(entries: ScriptEntry[]): { steps: ScriptStep[]; edges: Edge[] } {
  const steps: ScriptStep[] = []
  const edges: Edge[] = []

  /** Returns the steps that whatever follows must wait for. */
  function place(entry: ScriptEntry, after: string[], fold: string | null): string[] {
    if (entry.type === 'group') return placeAll(entry, after, fold ?? entry.displayName)
    // Scripts may share a name.
    const id = `${steps.length + 1}-${entry.name}`
    steps.push({ id, script: entry, fold })
    edges.push(...after.map((from): Edge => ({ from, to: id, when: 'success' })))
    return [id]
  }
  function placeAll(
    { execution, scripts }: Pick<ScriptGroup, 'execution' | 'scripts'>,
    after: string[],
    fold: string | null,
  ): string[] {
    if (execution === 'parallel') return scripts.flatMap((entry) => place(entry, after, fold))
    return scripts.reduce((previous, entry) => place(entry, previous, fold), after)
  }

  placeAll({ execution: 'sequential', scripts: entries }, [], null)
  return { steps, edges }
}
