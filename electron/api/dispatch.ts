import { contract, type Call } from '../../shared/contract/index.ts'
import type { Method } from '../../shared/contract/method.ts'
import { Refusal, toResult, unwrap, type Result } from '../../shared/problem.ts'
import { audit, subjectOf } from '../access/audit.ts'
import { requireRole } from '../access/authorise.ts'
import { holderOf } from '../access/tokens.ts'
import { explainStorageFailure } from '../store/failures.ts'
import type { Context, Services } from './handler.ts'
import { handlers } from './handlers/index.ts'

export interface Request {
  method: string
  input: unknown
  /** Needed once the console has operators. */
  token?: string | undefined
}

const methods = new Map<string, Method>(Object.entries(contract))

function parseInput(name: string, method: Method, input: unknown): unknown {
  const parsed = method.input.safeParse(input ?? {})
  if (parsed.success) return parsed.data
  const problems = parsed.error.issues.map(({ path, message }) => ({ field: path.join('.') || undefined, message }))
  throw new Refusal('invalid', `The input of ${name} is not valid.`, problems)
}

function authorise({ store, operator }: Context, { access }: Method): void {
  if (access !== 'anyone') requireRole(store, operator, access)
}

async function answer(name: string, method: Method, input: unknown, context: Context): Promise<unknown> {
  authorise(context, method)
  const handler = (handlers as Record<string, (input: unknown, context: Context) => unknown>)[name]!
  const output = await handler(parseInput(name, method, input), context)
  // Parsing drops whatever the contract does not name, so a stored column cannot leak by accident.
  return method.output.parse(output)
}

/** The one door into the console, for the window, the socket and the command line alike. */
export function dispatch({ method: name, input, token }: Request, services: Services): Promise<Result<unknown>> {
  const { store } = services
  const call = (async (method, input) => unwrap(await dispatch({ method, input, token }, services))) as Call
  return toResult(async () => {
    const method = methods.get(name)
    if (!method) throw new Refusal('not-found', `There is no method named ${name}. "windlass api --list" names them.`)
    const operator = (token && holderOf(store, token)?.name) || null
    const result = await toResult(() =>
      answer(name, method, input, { ...services, call, token, operator }).catch((error: unknown) => {
        throw explainStorageFailure(error, store.dataDir)
      }),
    )
    if (method.type === 'command') {
      // A launch records itself, with the run's title.
      const isRecorded = name === 'runs.launch' && result.ok
      if (!isRecorded)
        audit(store, { operator, action: name, subject: subjectOf(input) }, result.ok ? null : result.error.message)
      store.publish({ topic: 'estate' })
    }
    return unwrap(result)
  })
}
