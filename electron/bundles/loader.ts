import type { BundleKind, ObjectType } from '../../shared/model.ts'
import type { Problem } from '../../shared/problem.ts'

export interface BundleFolder {
  root: string
  /** The name of the folder or archive that the operator chose, for kinds that do not name themselves. */
  name: string
  /** Every file and link below the root, in code point order. */
  files: string[]
}

/** What a loader makes of a folder. Plain JSON, since it comes back from a worker. */
export interface BundleContent<Definition = unknown> {
  name: string
  displayName: string
  description: string
  version: string
  edition: string
  definition: Definition
  prototypes: { type: ObjectType; key: string }[]
  warnings: Problem[]
}

/** One kind of bundle. Neither function runs code from the folder. */
export interface BundleLoader<Definition = unknown> {
  kind: BundleKind
  /** Whether the folder is meant to be of this kind, even if it is broken. */
  recognises: (folder: BundleFolder) => boolean
  /** Throws a `Refusal` that lists every problem. */
  read: (folder: BundleFolder) => BundleContent<Definition>
}
