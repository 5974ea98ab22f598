import { z } from 'zod'
import { id } from '../model.ts'
import { command, nothing, query } from './method.ts'

/** Each role may do all that the ones before it may. */
export const role = z.enum(['viewer', 'operator', 'admin'])
export type Role = z.infer<typeof role>

const name = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}._@-]{0,63}$/u, 'Use up to 64 letters, digits and . _ @ -')
const password = z.string().min(10, 'Use at least 10 characters.').max(1000)

const identity = z.object({ id, name: z.string(), role })
const operatorSummary = identity.extend({
  /** The instance groups that the operator may use. An admin may use all. */
  instanceGroups: z.array(z.string()),
})
export type OperatorSummary = z.infer<typeof operatorSummary>

const tokenSummary = z.object({ id, name: z.string(), createdAt: z.int(), expiresAt: z.int().nullable() })
export type TokenSummary = z.infer<typeof tokenSummary>

const auditRecord = z.object({
  id,
  at: z.int(),
  operator: z.string().nullable(),
  action: z.string(),
  subject: z.string(),
  refusal: z.string().nullable(),
})
export type AuditRecord = z.infer<typeof auditRecord>

export const accessMethods = {
  'access.whoAmI': query({
    about: 'Whether the console asks for a login, and who is logged in',
    access: 'anyone',
    input: nothing,
    output: z.object({ loginRequired: z.boolean(), operator: identity.nullable() }),
  }),
  'access.logIn': command({
    about: 'Exchange a name and password for a token that lasts 12 hours',
    access: 'anyone',
    input: z.strictObject({ name: z.string().trim().max(64), password: z.string().max(1000) }),
    output: z.object({ token: z.string() }),
  }),
  'access.logOut': command({ about: 'End the current login', access: 'anyone', input: nothing, output: nothing }),
  'access.changePassword': command({
    about: 'Change your own password, which ends your other logins',
    access: 'viewer',
    input: z.strictObject({ current: z.string().max(1000), password }),
    output: nothing,
  }),
  'operators.list': query({
    about: 'The operators and what they may do',
    input: nothing,
    output: z.array(operatorSummary),
  }),
  'operators.add': command({
    about: 'Add an operator. The first must be an admin, and turns the login on',
    access: 'admin',
    input: z.strictObject({ name, role, password, instanceGroups: z.array(z.string()).default([]) }),
    output: z.object({ id }),
  }),
  'operators.update': command({
    about: "Change an operator's role, password or instance groups",
    access: 'admin',
    input: z.strictObject({
      operatorId: id,
      role: role.optional(),
      password: password.optional(),
      instanceGroups: z.array(z.string()).optional(),
    }),
    output: nothing,
  }),
  'operators.remove': command({
    about: 'Remove an operator. Removing the last one turns the login off',
    access: 'admin',
    input: z.strictObject({ operatorId: id }),
    output: nothing,
  }),
  'tokens.list': query({ about: 'Your API tokens', input: nothing, output: z.array(tokenSummary) }),
  'tokens.create': command({
    about: 'Make an API token that acts as you. It is shown only this once',
    access: 'viewer',
    input: z.strictObject({ name: z.string().trim().min(1).max(100), days: z.int().min(1).max(3650).optional() }),
    output: z.object({ token: z.string() }),
  }),
  'tokens.revoke': command({
    about: 'Revoke one of your API tokens',
    access: 'viewer',
    input: z.strictObject({ tokenId: id }),
    output: nothing,
  }),
  'audit.list': query({
    about: 'Who changed or launched what, and what was refused, newest first',
    access: 'admin',
    input: z.strictObject({ beforeId: id.optional(), limit: z.int().min(1).max(5000).default(1000) }),
    output: z.array(auditRecord),
  }),
}
