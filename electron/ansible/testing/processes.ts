import { liveProcesses } from '../process-tree.ts'

export function isAlive(pid: number): boolean {
  return liveProcesses().some((live) => live.pid === pid)
}
