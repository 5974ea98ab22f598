import { z } from 'zod'
import { hostGroupType, id } from '../model.ts'
import { command, nothing, query } from './method.ts'

const groupSummary = z.object({
  id,
  ownerId: id,
  type: hostGroupType,
  name: z.string(),
  description: z.string(),
  hostCount: z.int(),
  /** The paths that a config host group overrides. */
  overrides: z.array(z.string()),
})
export type GroupSummary = z.infer<typeof groupSummary>

const groupHost = z.object({
  id,
  name: z.string(),
  member: z.boolean(),
  /** The owner's other config host group that holds it. */
  heldBy: z.string().nullable(),
})
export type GroupHost = z.infer<typeof groupHost>

export const hostGroupMethods = {
  'hostGroups.list': query({
    about: 'The config and action host groups of a cluster, service, component or provider',
    input: z.strictObject({ ownerId: id }),
    output: z.array(groupSummary),
  }),
  'hostGroups.get': query({ about: 'One host group', input: z.strictObject({ groupId: id }), output: groupSummary }),
  'hostGroups.hosts': query({
    about: "The hosts that a group's owner has, and which of them are members",
    input: z.strictObject({ groupId: id }),
    output: z.array(groupHost),
  }),
  'hostGroups.create': command({
    about: 'Create a config or action host group',
    input: z.strictObject({
      ownerId: id,
      type: hostGroupType,
      name: z.string().trim(),
      description: z.string().default(''),
      hostIds: z.array(id).default([]),
    }),
    output: z.object({ id }),
  }),
  'hostGroups.update': command({
    about: 'Rename a host group or change its description',
    input: z.strictObject({ groupId: id, name: z.string().trim().optional(), description: z.string().optional() }),
    output: nothing,
  }),
  'hostGroups.changeHosts': command({
    about: 'Add hosts to a group, remove some, or replace them all',
    input: z.strictObject({ groupId: id, mode: z.enum(['add', 'remove', 'replace']), hostIds: z.array(id) }),
    output: z.object({ added: z.int(), removed: z.int() }),
  }),
  'hostGroups.delete': command({
    about: 'Delete a host group with its overrides; its hosts stay',
    input: z.strictObject({ groupId: id }),
    output: nothing,
  }),
}
