import { z } from 'zod'
import { id } from './model.ts'
import { taskStatus } from './status.ts'

/** A log is addressed in rows, counted from 0. A row is a line, or a piece of a line too long to show at once. */
export const rowNumber = z.int().min(0)

export const logRow = z.object({
  /** As it was written, with its terminal escapes and, if the row ends a line, its line break. */
  text: z.string(),
  /** The line of the file, counted from 1. Null for a row that continues a long line. */
  line: z.int().nullable(),
})
export type LogRow = z.infer<typeof logRow>

/** The rows from the first number up to, but without, the second. */
export const rowSpan = z.tuple([rowNumber, rowNumber])
export type RowSpan = z.infer<typeof rowSpan>

export const logTask = z.object({
  /** Its place among the tasks of the job, counted from 0. */
  position: z.int(),
  play: z.string(),
  name: z.string(),
  /** The row of its heading. */
  row: rowNumber,
  /** The row after its last result. */
  endRow: rowNumber,
  startedAt: z.number(),
  /** When its latest result came. */
  endedAt: z.number().nullable(),
  /** How many hosts have each result. */
  counts: z.partialRecord(taskStatus, z.int()),
})
export type LogTask = z.infer<typeof logTask>

export const matrixRow = z.object({
  host: z.string(),
  cells: z.array(z.object({ task: z.int(), status: taskStatus, row: rowNumber, retries: z.int() })),
})
export type MatrixRow = z.infer<typeof matrixRow>

/** The hosts that failed one task of one job with the same message. */
export const failureGroup = z.object({
  jobId: id,
  stepId: z.string(),
  task: z.string(),
  status: taskStatus,
  message: z.string(),
  hosts: z.array(z.string()),
  /** Where the first of them is in the job's log. */
  row: rowNumber,
})
export type FailureGroup = z.infer<typeof failureGroup>
