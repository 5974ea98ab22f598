import type { searchMethods } from '../../../shared/contract/search.ts'
import { wordsOf } from '../../../shared/search-words.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import { getObject, readObjects, refOf } from '../../topology/objects.ts'
import { findThings, objectsNamed } from '../../topology/search.ts'
import type { Handlers } from '../handler.ts'

export const searchHandlers: Handlers<typeof searchMethods> = {
  'search.things': ({ text, limit }, { store }) => findThings(store, wordsOf(text), limit),
  'search.targets'({ text, objectId }, { store, call }) {
    const ids = [objectId ?? [], objectsNamed(store, wordsOf(text))].flat()
    const targets = readObjects(store, isAmong(objects.id, ids))
    return Promise.all(
      targets
        .sort((left, right) => ids.indexOf(left.id) - ids.indexOf(right.id))
        .map(async (target) => ({
          object: refOf(target),
          clusterName: target.clusterId === null ? null : getObject(store, target.clusterId).name,
          isTdp: target.clusterKind === 'tdp',
          actions: await call('actions.list', { objectId: target.id }),
        })),
    )
  },
}
