import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { FormValues, Parameter } from '../../../shared/parameters.ts'
import type { Mapping } from '../../../shared/value.ts'
import { consoleVault } from '../../ansible/console-vault.ts'
import { toPlaybookValues } from '../../bundles/parameters/playbook-values.ts'

/** Converts configurations for a playbook, and gathers the files and secrets that they bring along. */
export class Handover {
  readonly secrets = new Set<string>()
  readonly #files = new Map<string, string>()
  readonly #folder: string

  constructor(folder: string) {
    this.#folder = folder
  }

  /** `holder` starts the names of its files, as in `cluster.3`. */
  convert(holder: string, { parameters, form }: { parameters: readonly Parameter[]; form: FormValues }): Mapping {
    return toPlaybookValues(parameters, form, {
      file: (name, content, secret) => {
        if (secret) this.secrets.add(content)
        const path = join(this.#folder, `${holder}.${name}`)
        this.#files.set(path, content)
        return path
      },
      vault: (secret) => {
        this.secrets.add(secret)
        return consoleVault.encrypt(secret)
      },
    })
  }

  writeFiles(): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    for (const [path, content] of this.#files) writeFileSync(path, content, { mode: 0o600 })
  }
}
