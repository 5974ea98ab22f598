import { sql } from 'drizzle-orm'
import type { TaskStatus } from '../../../shared/status.ts'
import type { Facts, HostTotals, PlaybookEvent } from '../../ansible/events.ts'
import type { JobHost } from '../../ansible/playbook-job.ts'
import { hostResults, lastResults } from '../../store/schema/host-records.ts'
import { objects } from '../../store/schema/topology.ts'
import { rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { keepFacts } from './facts.ts'
import { worseOf } from './history.ts'

/** Facts are large, so those of thousands of hosts are not all held until the job ends. */
const FACTS_BATCH = 200

/** Turns what Ansible says of names in one job into records of the hosts that they stand for. */
export interface HostRecorder {
  note: (event: PlaybookEvent) => void
  finish: () => void
}

function statusOf({ unreachable, failed, changed, ok }: HostTotals): TaskStatus {
  if (unreachable > 0) return 'unreachable'
  if (failed > 0) return 'failed'
  return changed > 0 ? 'changed' : ok > 0 ? 'ok' : 'skipped'
}

/** Without a recap the job was cut off, and only a failure is certain. */
function cutOff(soFar: TaskStatus | undefined, status: TaskStatus): TaskStatus {
  return worseOf([soFar ?? 'interrupted', status])
}

export function createHostRecorder(
  store: Store,
  { runId, jobId }: { runId: number; jobId: number },
  hosts: readonly JobHost[],
): HostRecorder {
  const ids = new Map(hosts.map(({ id, name }) => [name, id]))
  const statuses = new Map<string, TaskStatus>()
  const outputs = new Map<string, string>()
  const facts = new Map<number, Facts>()

  function noteFacts(id: number, gathered: Facts): void {
    facts.set(id, { ...facts.get(id), ...gathered })
    if (facts.size < FACTS_BATCH) return
    keepFacts(store, facts)
    facts.clear()
  }

  function storeResults(): void {
    const rows = rowsOf([...statuses].map(([name, status]) => [ids.get(name), status, outputs.get(name)]))
    // The job may have deleted a host, and its inventory may name some that the console does not know.
    const known = sql`${rows} where value ->> 0 in (select id from ${objects})`
    store.db.run(sql`
      replace into ${hostResults} (host_id, job_id, status, output)
      select value ->> 0, ${jobId}, value ->> 1, value ->> 2 from ${known}`)
    store.db.run(sql`
      insert into ${lastResults} (host_id, run_id, status, at)
      select value ->> 0, ${runId}, value ->> 1, ${Date.now()} from ${known} and value ->> 1 <> 'skipped'
      on conflict do update set run_id = excluded.run_id, at = excluded.at,
        status = iif(run_id = excluded.run_id and status in ('changed', 'failed') and excluded.status in ('ok', 'changed'),
          status, excluded.status)`)
  }

  return {
    note(event) {
      if (event.type === 'stats')
        for (const [name, totals] of Object.entries(event.hosts)) statuses.set(name, statusOf(totals))
      if (event.type === 'host-start') statuses.set(event.host, cutOff(statuses.get(event.host), 'interrupted'))
      if (event.type !== 'result' || !ids.has(event.host)) return
      statuses.set(event.host, cutOff(statuses.get(event.host), event.status))
      if (event.output !== undefined) outputs.set(event.host, event.output)
      if (event.facts) noteFacts(ids.get(event.host)!, event.facts)
    },
    finish() {
      if (statuses.size === 0) return
      store.transaction(() => {
        keepFacts(store, facts)
        storeResults()
      })
    },
  }
}
