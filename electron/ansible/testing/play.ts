import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { onTestFinished } from 'vitest'
import { packageRoot } from '../../platform/installation.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import type { Store } from '../../store/store.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import type { PlaybookEvent } from '../events.ts'
import type { PlaybookJob } from '../playbook-job.ts'
import type { PlaybookRun } from '../playbook-launch.ts'
import { runPlaybook } from '../run-playbook.ts'
import { closeSsh } from '../ssh/masters.ts'
import type { PlaybookOutcome } from '../verdict.ts'

const newest = join(packageRoot, '.tools/ansible-2.20/bin/ansible-playbook')

/** The usual Ansible, and the newest one where the project's tools include it. */
export const ansibles: { label: string; executable?: string }[] = [
  { label: 'the usual Ansible' },
  ...(existsSync(newest) ? [{ label: 'ansible-core 2.20', executable: newest }] : []),
]

export interface Played extends PlaybookOutcome {
  log: string
  /** Each with its own lines of the log, without colour. */
  events: (PlaybookEvent & { text: string })[]
  privateDir: string
}

export function sshStore(): Store {
  const store = scratchStore()
  onTestFinished(() => closeSsh(store))
  return store
}

/** Runs `site.yml` of the given files, by default on one local host named `here`. */
export async function play(
  files: Record<string, string>,
  job: Partial<PlaybookJob> = {},
  { store = sshStore(), ...run }: Partial<PlaybookRun> & { store?: Store } = {},
): Promise<Played> {
  const [projectDir, privateDir] = [scratchFolder(files), join(scratchFolder(), "a job's folder")]
  const inventory = { all: { hosts: { here: { ansible_connection: 'local' } } } }
  const lines: string[] = []
  const events: Played['events'] = []
  const outcome = await runPlaybook(
    store,
    { projectDir, playbooks: [join(projectDir, 'site.yml')], inventory, hosts: [], extraVars: {}, secrets: [], ...job },
    {
      privateDir,
      signal: new AbortController().signal,
      ...run,
      output: (text) => lines.push(...text.split('\n').slice(0, -1)),
      event(event) {
        events.push({ ...event, text: stripVTControlCharacters(lines.slice(lines.length - event.lines).join('\n')) })
        run.event?.(event)
      },
    },
  )
  return { ...outcome, log: lines.join('\n'), events, privateDir }
}
