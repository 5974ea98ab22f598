import { createContext, Script } from 'node:vm'

// Only a script's timeout can interrupt synchronous work, such as a regular expression that is backtracking.
const script = new Script('work()')
const context = createContext()

/** Runs `work`, and throws `tooSlow()` if it has to be stopped. */
export function withinTime<T>(milliseconds: number, work: () => T, tooSlow: () => Error): T {
  context.work = work
  try {
    return script.runInContext(context, { timeout: milliseconds, displayErrors: false }) as T
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? tooSlow() : error
  } finally {
    context.work = undefined
  }
}
