import type { accessMethods } from '../../../shared/contract/access.ts'
import { Refusal } from '../../../shared/problem.ts'
import { listAudit } from '../../access/audit.ts'
import {
  addOperator,
  checkPassword,
  findOperator,
  hasOperators,
  listOperators,
  removeOperator,
  updateOperator,
} from '../../access/operators.ts'
import { endLogin, issueToken, listApiTokens, revokeApiToken } from '../../access/tokens.ts'
import type { OperatorRow } from '../../store/schema/access.ts'
import type { Context, Handlers } from '../handler.ts'

const LOGIN_HOURS = 12

function self({ store, operator }: Context): OperatorRow {
  const found = findOperator(store, operator)
  if (!found)
    throw new Refusal(
      'invalid',
      'This console has a single user, who needs no password or token. Add an operator first.',
    )
  return found
}

export const accessHandlers: Handlers<typeof accessMethods> = {
  'access.whoAmI': (_, { store, operator }) => ({
    loginRequired: hasOperators(store),
    operator: findOperator(store, operator) ?? null,
  }),
  async 'access.logIn'({ name, password }, { store }) {
    return { token: issueToken(store, (await checkPassword(store, name, password)).id, null, LOGIN_HOURS) }
  },
  'access.logOut'(_, { store, token }) {
    if (token) endLogin(store, token)
    return {}
  },
  async 'access.changePassword'({ current, password }, context) {
    const { id } = await checkPassword(context.store, self(context).name, current)
    await updateOperator(context.store, id, { password }, context.token)
    return {}
  },
  'operators.list': (_, { store }) => listOperators(store),
  'operators.add': async (operator, { store }) => ({ id: await addOperator(store, operator) }),
  async 'operators.update'({ operatorId, ...changes }, { store, token }) {
    await updateOperator(store, operatorId, changes, token)
    return {}
  },
  'operators.remove'({ operatorId }, { store }) {
    removeOperator(store, operatorId)
    return {}
  },
  'tokens.list': (_, context) => listApiTokens(context.store, self(context).id),
  'tokens.create': ({ name, days }, context) => ({
    token: issueToken(context.store, self(context).id, name, days ? days * 24 : null),
  }),
  'tokens.revoke'({ tokenId }, context) {
    revokeApiToken(context.store, self(context).id, tokenId)
    return {}
  },
  'audit.list': (page, { store }) => listAudit(store, page),
}
