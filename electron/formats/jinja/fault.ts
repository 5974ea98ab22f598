import { describeProblem, type Problem, Refusal } from '../../../shared/problem.ts'

export type Place = { file: string; line?: number }

/** A mistake in a template. `located` turns it into a `Refusal`. */
export class TemplateFault extends Error {}

export function fail(message: string): never {
  throw new TemplateFault(message)
}

/** For what Jinja2 can do and Windlass cannot do in the same way. */
export function unsupported(construct: string): never {
  fail(`Windlass does not support ${construct}.`)
}

export function templateRefusal(problem: Problem): Refusal {
  return new Refusal('invalid', `The template cannot be rendered. ${describeProblem(problem)}`, [problem])
}

/** Runs `work`, and refuses a mistake in the template at the place that it had reached. */
export function located<T>(place: () => Place, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (error instanceof TemplateFault) throw templateRefusal({ ...place(), message: error.message })
    if (!(error instanceof RangeError)) throw error
    throw templateRefusal({ ...place(), message: 'A value or expression is too large or nested too deeply.' })
  }
}
