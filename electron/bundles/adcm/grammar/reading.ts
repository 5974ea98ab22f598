import { realpathSync } from 'node:fs'
import { Refusal, refuseIfAny, type Problem } from '../../../../shared/problem.ts'
import { byCodePoint } from '../../../../shared/words.ts'

/** One pass over a bundle, or over one template's output, and the problems that it finds. */
export class Reading {
  readonly root: string
  readonly #problems = new Map<string, Problem>()
  readonly #results = new Map<string, unknown>()

  constructor(root: string) {
    this.root = realpathSync(root)
  }

  /** A mistake under an anchor is met once for each alias, but listed once. */
  add(problem: Problem): void {
    const identity = JSON.stringify([problem.file, problem.line ?? problem.field, problem.message])
    if (!this.#problems.has(identity)) this.#problems.set(identity, problem)
  }

  /** Runs `work`, and records the problems of its `Refusal` in place of throwing it. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      for (const problem of error.problems) this.add(problem)
      return undefined
    }
  }

  /** Hundreds of definitions may name one file, which is read and checked once. */
  once<Result>(key: string, work: () => Result): Result {
    if (!this.#results.has(key)) this.#results.set(key, work())
    return this.#results.get(key) as Result
  }

  refuseIfAny(message: string): void {
    const problems = [...this.#problems.values()]
    problems.sort(
      (left, right) => byCodePoint(left.file ?? '', right.file ?? '') || (left.line ?? 0) - (right.line ?? 0),
    )
    refuseIfAny(problems, message)
  }
}
