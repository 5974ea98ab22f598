import type { Role } from '../../../shared/contract/access.ts'
import type { Call } from '../../../shared/contract/index.ts'
import { scratchConsole } from '../../api/testing/scratch-console.ts'

const PASSWORD = 'a long password'

export interface LoggedIn {
  id: number
  call: Call
  dataDir: string
}

/** Has an admin, or the single user, add an operator, who then logs in on a connection of their own. */
export async function addOperator(
  { call: admin, dataDir }: Omit<LoggedIn, 'id'>,
  name: string,
  role: Role,
  instanceGroups: string[] = [],
): Promise<LoggedIn> {
  const { id } = await admin('operators.add', { name, role, password: PASSWORD, instanceGroups })
  const { call } = scratchConsole(dataDir)
  await call('access.logIn', { name, password: PASSWORD })
  return { id, call, dataDir }
}
