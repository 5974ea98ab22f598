import { on } from 'node:events'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import type { PlaybookEvent, Report } from './events.ts'
import type { Mask } from './masking.ts'
import { wholeLines, type ProcessSinks } from './run-process.ts'

const LONGEST_MESSAGE = 4000
const LONGEST_OUTPUT = 20_000
const LONGEST_DIFF = 200_000

export interface PlaybookSinks extends ProcessSinks {
  /** Called straight after the output that belongs to the event. */
  event: (event: PlaybookEvent) => void
}

function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}… (the log has the rest)` : text
}

export function maskReport(report: Report, mask: Mask): Report {
  if (report.type === 'play' || report.type === 'task') return { ...report, name: mask(report.name) }
  if (report.type !== 'result') return report
  const [message, diff] = [mask(report.message), mask(report.diff)]
  return {
    ...report,
    message: shortened(message, LONGEST_MESSAGE),
    diff: shortened(diff, LONGEST_DIFF),
    output: report.output && shortened(mask(report.output), LONGEST_OUTPUT),
    facts: report.facts && Object.fromEntries(Object.entries(report.facts).map(([name, text]) => [name, mask(text)])),
  }
}

function countLines(text: string): number {
  let count = 0
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) count++
  return count
}

/**
 * Puts the log and the callback's reports back into one order. After each report the callback prints `marker` in the
 * log, where it is taken out again.
 */
export async function readPlaybookOutput(
  streams: { log: Readable; reports: Readable },
  marker: string,
  mask: Mask,
  sinks: PlaybookSinks,
): Promise<void> {
  const reports = on(createInterface(streams.reports), 'line', { close: ['close'] })
  let lines = 0
  for await (const text of wholeLines(streams.log)) {
    for (const [index, piece] of text.split(`${marker}\n`).entries()) {
      const line: string | undefined = index > 0 ? (await reports.next()).value?.[0] : undefined
      if (line !== undefined) {
        sinks.event({ ...maskReport(JSON.parse(line), mask), at: Date.now(), lines })
        lines = 0
      }
      if (piece === '') continue
      const output = mask(piece.endsWith('\n') ? piece : `${piece}\n`)
      lines += countLines(output)
      sinks.output(output)
    }
  }
}
