import { contract, type Call } from '../../shared/contract/index.ts'
import type { Method } from '../../shared/contract/method.ts'
import { Refusal, toResult, unwrap, type Result } from '../../shared/problem.ts'
import type { Context } from './handler.ts'
import { handlers } from './handlers/index.ts'

export interface Request {
  method: string
  input: unknown
}

const methods = new Map<string, Method>(Object.entries(contract))

function parseInput(name: string, method: Method, input: unknown): unknown {
  const parsed = method.input.safeParse(input ?? {})
  if (parsed.success) return parsed.data
  const problems = parsed.error.issues.map(({ path, message }) => ({ field: path.join('.') || undefined, message }))
  throw new Refusal('invalid', `The input of ${name} is not valid.`, problems)
}

/** The one door into the console, for the window, the socket and the command line alike. */
export function dispatch({ method: name, input }: Request, caller: Omit<Context, 'call'>): Promise<Result<unknown>> {
  const call = (async (method, input) => unwrap(await dispatch({ method, input }, caller))) as Call
  const context = { ...caller, call }
  return toResult(async () => {
    const method = methods.get(name)
    if (!method) throw new Refusal('not-found', `There is no method named ${name}. "windlass api --list" names them.`)
    const handler = (handlers as Record<string, (input: unknown, context: Context) => unknown>)[name]!
    const output = await handler(parseInput(name, method, input), context)
    if (method.type === 'command') context.store.publish({ topic: 'estate' })
    // Parsing drops whatever the contract does not name, so a stored column cannot leak by accident.
    return method.output.parse(output)
  })
}
