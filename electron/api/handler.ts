import type { z } from 'zod'
import type { Call } from '../../shared/contract/index.ts'
import type { Method } from '../../shared/contract/method.ts'
import type { Runner } from '../runs/runner.ts'
import type { Store } from '../store/store.ts'
import type { TriggerService } from '../triggers/service.ts'

export interface Services {
  store: Store
  runner: Runner
  triggers: TriggerService
  /** Closes the data directory once the requests under way have ended. The next request opens it again. */
  reopen: () => void
}

export interface Context extends Services {
  token: string | undefined
  /** Calls another method as the same operator. */
  call: Call
  /** The name that revisions and runs record. Null while the console has a single user. */
  operator: string | null
}

export type Handlers<Methods extends Record<string, Method>> = {
  [Name in keyof Methods]: (
    input: z.output<Methods[Name]['input']>,
    context: Context,
  ) => z.input<Methods[Name]['output']> | Promise<z.input<Methods[Name]['output']>>
}
