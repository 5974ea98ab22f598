import { execaSync } from 'execa'
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'

const GRACE_MS = 4000
const POLL_MS = 40

/** Set in a job's environment, which all its processes inherit, whatever becomes of their parents. */
export const MARK_VARIABLE = 'WINDLASS_PROCESS_MARK'

interface LiveProcess {
  pid: number
  parent: number
  group: number
}

function fromProc(pid: number): LiveProcess[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    return fields[0] === 'Z' ? [] : [{ pid, parent: Number(fields[1]), group: Number(fields[2]) }]
  } catch {
    return [] // It has just ended.
  }
}

function ps(...args: string[]): string {
  return execaSync('/bin/ps', args, { reject: false }).stdout
}

function fromPs(): LiveProcess[] {
  const rows = ps('-A', '-o', 'pid=,ppid=,pgid=,stat=').matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]/gm)
  return [...rows].map(([, pid, parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }))
}

export function liveProcesses(): LiveProcess[] {
  return process.platform === 'linux' ? readdirSync('/proc').map(Number).filter(Boolean).flatMap(fromProc) : fromPs()
}

export function environmentOf(pid: number): string {
  try {
    return process.platform === 'linux' ? readFileSync(`/proc/${pid}/environ`, 'latin1') : ps('-Eww', '-p', String(pid))
  } catch {
    return '' // It has just ended, or it is another user's.
  }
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

/** Stops the processes that bear one of the marks and outlived the console. A process id could be another's by now. */
export async function stopLeftovers(marks: readonly string[]): Promise<void> {
  if (marks.length === 0) return
  const marked = liveProcesses().filter(({ pid }) => {
    const environment = environmentOf(pid)
    return marks.some((mark) => environment.includes(`${MARK_VARIABLE}=${mark}`))
  })
  await Promise.all([...new Set(marked.map(({ group }) => group))].map(stopProcessTree))
}
