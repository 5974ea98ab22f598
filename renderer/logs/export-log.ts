import { Refusal } from '../../shared/problem.ts'
import { plainText } from '../../shared/terminal-text.ts'
import { counted } from '../../shared/words.ts'
import { call } from '../ui/api.ts'
import { notifyDone } from '../ui/notify.tsx'
import type { ShownRows } from './shown-rows.ts'

const MOST_COPIED = 50_000
const ROWS_AT_A_TIME = 2000

export async function copyLog(jobId: number, shown: ShownRows): Promise<void> {
  if (shown.length > MOST_COPIED) {
    throw new Refusal('invalid', `At most ${counted(MOST_COPIED, 'line')} can be copied. Filter the log, or save it.`)
  }
  let text = ''
  for (let from = 0; from < shown.length; from += ROWS_AT_A_TIME) {
    const rows = await call('logs.pick', { jobId, rows: shown.slice(from, from + ROWS_AT_A_TIME) })
    text += rows.map((row) => row.text).join('')
  }
  await navigator.clipboard.writeText(plainText(text))
  notifyDone(`Copied ${counted(text.split('\n').length - 1, 'line')}.`)
}

export async function saveLog(jobId: number): Promise<void> {
  const [path] = await window.windlass.choosePaths({
    title: 'Save the log',
    choose: 'new-file',
    defaultName: `job-${jobId}.log`,
  })
  if (path === undefined) return
  await call('logs.save', { jobId, path })
  notifyDone(`Saved the log as ${path}.`)
}
