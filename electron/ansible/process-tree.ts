import { execaSync } from 'execa'
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'

const GRACE_MS = 4000
const POLL_MS = 40

/** Names one process for good: a process id alone may be given out again. It is JSON, to be stored. */
export interface ProcessIdentity {
  pid: number
  started: string
}

interface LiveProcess extends ProcessIdentity {
  parent: number
  group: number
}

function fromProc(pid: number): LiveProcess[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const started = `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()}/${fields[19]}`
    return fields[0] === 'Z' ? [] : [{ pid, parent: Number(fields[1]), group: Number(fields[2]), started }]
  } catch {
    return [] // It has just ended.
  }
}

function fromPs(selection: string[]): LiveProcess[] {
  const columns = ['-o', 'pid=,ppid=,pgid=,stat=,lstart=']
  const { stdout } = execaSync('/bin/ps', [...selection, ...columns], {
    reject: false,
    env: { LC_ALL: 'C', TZ: 'UTC' },
  })
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(.+)$/gm)].map(([, pid, parent, group, started]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    started: started!.trim(),
  }))
}

function liveProcesses(): LiveProcess[] {
  return process.platform === 'linux'
    ? readdirSync('/proc').map(Number).filter(Boolean).flatMap(fromProc)
    : fromPs(['-A'])
}

export function identify(pid: number): ProcessIdentity | undefined {
  const [found] = process.platform === 'linux' ? fromProc(pid) : fromPs(['-p', String(pid)])
  return found && { pid, started: found.started }
}

/** Adds the groups that descendants have made, as Ansible's newer workers do, and returns those that still live. */
function livingGroups(groups: Set<number>): Set<number> {
  const all = liveProcesses()
  const children = Map.groupBy(all, ({ parent }) => parent)
  const members = new Set(all.filter(({ group }) => groups.has(group)))
  for (const member of members) {
    groups.add(member.group)
    for (const child of children.get(member.pid) ?? []) members.add(child)
  }
  return new Set([...members].map(({ group }) => group))
}

function signalGroup(group: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(-group, signal)
  } catch {
    return false // It has ended, or it runs as another user through sudo and is beyond our reach.
  }
}

/** Ends the process group that `leader` began, with all that it started, and resolves once they are gone. */
export async function stopProcessTree(leader: number): Promise<void> {
  const groups = new Set([leader])
  const asked = new Set<number>()
  const deadline = Date.now() + GRACE_MS
  for (let living = livingGroups(groups); living.size > 0; living = livingGroups(groups)) {
    if (Date.now() < deadline) {
      for (const group of living.difference(asked)) signalGroup(group, 'SIGTERM')
      for (const group of living) asked.add(group)
    } else if ([...living].filter((group) => signalGroup(group, 'SIGKILL')).length === 0) return
    await delay(POLL_MS)
  }
}

/** Stops a job's processes that outlived the console. Does nothing if the id now belongs to another process. */
export async function stopLeftover({ pid, started }: ProcessIdentity): Promise<void> {
  if (identify(pid)?.started === started) await stopProcessTree(pid)
}
