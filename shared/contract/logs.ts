import { z } from 'zod'
import { failureGroup, logRow, logTask, matrixRow, rowNumber, rowSpan } from '../log.ts'
import { id } from '../model.ts'
import { jobStatus, taskStatus } from '../status.ts'
import { command, nothing, query } from './method.ts'

const MOST_ROWS = 2000
const oneJob = z.strictObject({ jobId: id })

export const logMethods = {
  'logs.info': query({
    about: "The size of a job's log, and the row of its first failure",
    follows: 'job',
    input: oneJob,
    output: z.object({ rowCount: z.int(), status: jobStatus, firstFailure: rowNumber.nullable() }),
  }),
  'logs.read': query({
    about: "A range of rows of a job's log",
    follows: 'job',
    input: oneJob.extend({ from: rowNumber.default(0), limit: z.int().min(1).max(MOST_ROWS).default(MOST_ROWS) }),
    output: z.object({ rows: z.array(logRow), next: rowNumber, finished: z.boolean() }),
  }),
  'logs.pick': query({
    about: "The given rows of a job's log, in its order; a row never changes once it is written",
    input: oneJob.extend({ rows: z.array(rowNumber).max(MOST_ROWS) }),
    output: z.array(logRow),
  }),
  'logs.search': query({
    about:
      "Count the rows of a job's log that hold a text, and list the first 100,000; case counts only with matchCase",
    input: oneJob.extend({ text: z.string().min(1).max(500), matchCase: z.boolean().default(false) }),
    output: z.object({ count: z.int(), rows: z.array(rowNumber) }),
  }),
  'logs.filter': query({
    about: "The rows of a job's log that belong to one host or to some results, with the headings of their tasks",
    follows: 'job',
    input: oneJob.extend({ host: z.string().optional(), statuses: z.array(taskStatus).optional() }),
    output: z.array(rowSpan),
  }),
  'logs.tasks': query({
    about: 'The tasks of a job, with their rows, times and results',
    follows: 'job',
    input: oneJob,
    output: z.array(logTask),
  }),
  'logs.hosts': query({
    about: 'The hosts that have a result in a job',
    follows: 'job',
    input: oneJob,
    output: z.array(z.string()),
  }),
  'logs.matrix': query({
    about: "A page of a job's hosts with their result for each task, hosts that failed first",
    follows: 'job',
    input: oneJob.extend({
      /** A part of the host's name. */
      search: z.string().optional(),
      /** Only hosts that have one of these results. */
      statuses: z.array(taskStatus).optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(200).default(50),
    }),
    output: z.object({ hosts: z.array(matrixRow), total: z.int() }),
  }),
  'logs.failures': query({
    about: "A run's failed and unreachable hosts, grouped by task and message",
    follows: 'run',
    input: z.strictObject({ runId: id }),
    output: z.array(failureGroup),
  }),
  'logs.save': command({
    about: "Write a job's whole log to a file, as plain text",
    access: 'admin',
    input: oneJob.extend({ path: z.string().min(1) }),
    output: nothing,
  }),
}
