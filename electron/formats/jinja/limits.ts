import { getHeapStatistics } from 'node:v8'
import { withinTime } from '../time-limit.ts'
import { fail, TemplateFault } from './fault.ts'

export const LIMITS = {
  fileBytes: 2_000_000,
  characters: 8_000_000,
  items: 1_000_000,
  steps: 1_000_000,
  depth: 100,
  digits: 4300,
  seconds: 10,
  memoryBytes: 512 * 2 ** 20,
}
const ALLOCATION_BETWEEN_CHECKS = 16_000_000

// Rendering is synchronous, so one render at a time uses this.
let usage = { steps: 0, allocated: 0, heapAtStart: Infinity }

function heapSize(): number {
  return getHeapStatistics().used_heap_size
}

export function withinLimits<T>(render: () => T): T {
  usage = { steps: 0, allocated: 0, heapAtStart: heapSize() }
  const tooSlow = (): Error => new TemplateFault(`The template runs for more than ${LIMITS.seconds} seconds.`)
  try {
    return withinTime(LIMITS.seconds * 1000, render, tooSlow)
  } finally {
    usage.heapAtStart = Infinity
  }
}

export function refuseOver(limit: number, amount: number, what: string): void {
  if (amount > limit) fail(`The template goes past the limit of ${limit.toLocaleString('en')} ${what}.`)
}

export function countStep(): void {
  refuseOver(LIMITS.steps, ++usage.steps, 'loop passes, macro calls and includes')
}

function allocate(bytes: number): void {
  usage.allocated += bytes
  if (usage.allocated < ALLOCATION_BETWEEN_CHECKS) return
  usage.allocated = 0
  refuseOver(LIMITS.memoryBytes, heapSize() - usage.heapAtStart, 'bytes of memory')
}

export function refuseLongText(count: number): void {
  refuseOver(LIMITS.characters, count, 'characters of text')
}

export function reserveCharacters(count: number): void {
  refuseLongText(count)
  allocate(count + 100)
}

export function reserveItems(count: number): void {
  refuseOver(LIMITS.items, count, 'items in a list')
  allocate(count * 8)
}
