import type { hostGroupMethods } from '../../../shared/contract/host-groups.ts'
import { editableGroup, listGroupHosts, listGroups, summarize } from '../../topology/host-groups/by-hand.ts'
import { createGroup, deleteGroups, getGroup, updateGroup } from '../../topology/host-groups/groups.ts'
import { changeMembers } from '../../topology/host-groups/members.ts'
import type { Handlers } from '../handler.ts'

export const hostGroupHandlers: Handlers<typeof hostGroupMethods> = {
  'hostGroups.list': ({ ownerId }, { store }) => listGroups(store, ownerId),
  'hostGroups.get': ({ groupId }, { store }) => summarize(store, [getGroup(store, groupId)])[0]!,
  'hostGroups.hosts': ({ groupId }, { store }) => listGroupHosts(store, groupId),
  'hostGroups.create': ({ hostIds, ...wanted }, { store, operator }) =>
    store.transaction(() => {
      const group = createGroup(store, wanted, operator)
      changeMembers(store, [{ group, mode: 'add', hostIds }])
      return { id: group.id }
    }),
  'hostGroups.update': ({ groupId, ...changes }, { store }) => {
    updateGroup(store, editableGroup(store, groupId), changes)
    return {}
  },
  'hostGroups.changeHosts': ({ groupId, ...change }, { store }) =>
    changeMembers(store, [{ group: editableGroup(store, groupId), ...change }])[0]!,
  'hostGroups.delete': ({ groupId }, { store }) => {
    deleteGroups(store, [editableGroup(store, groupId).id])
    return {}
  },
}
