import type { MappedComponent } from '../../../shared/contract/mapping.ts'
import type { MappingDelta } from '../../../shared/model.ts'

/**
 * The operator's unsaved choices: by component, whether it should be on each host that they touched. It lies over the
 * stored mapping, so what others save meanwhile shows through and is never undone.
 */
export type Draft = ReadonlyMap<number, ReadonlyMap<number, boolean>>

export interface DraftedComponent extends MappedComponent {
  stored: ReadonlySet<number>
  wanted: ReadonlySet<number>
}

export function drafted(
  components: readonly MappedComponent[],
  hostIds: ReadonlySet<number>,
  draft: Draft,
): DraftedComponent[] {
  return components.map((component) => {
    const wanted = new Set(component.hostIds)
    for (const [hostId, mapped] of draft.get(component.id) ?? []) {
      if (mapped && hostIds.has(hostId)) wanted.add(hostId)
      else wanted.delete(hostId)
    }
    return { ...component, stored: new Set(component.hostIds), wanted }
  })
}

/** Among `hostIds`, the component goes on exactly those in `mapped`. */
export function choose(
  draft: Draft,
  component: DraftedComponent,
  hostIds: readonly number[],
  mapped: (hostId: number) => boolean,
): Draft {
  const choices = new Map(draft.get(component.id))
  for (const hostId of hostIds) {
    if (mapped(hostId) === component.stored.has(hostId)) choices.delete(hostId)
    else choices.set(hostId, mapped(hostId))
  }
  return new Map(draft).set(component.id, choices)
}

export function deltaOf(components: readonly DraftedComponent[]): MappingDelta {
  return {
    add: components.flatMap(({ id, stored, wanted }) =>
      [...wanted.difference(stored)].map((hostId) => ({ componentId: id, hostId })),
    ),
    remove: components.flatMap(({ id, stored, wanted }) =>
      [...stored.difference(wanted)].map((hostId) => ({ componentId: id, hostId })),
    ),
  }
}
