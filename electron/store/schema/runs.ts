import { sql } from 'drizzle-orm'
import { blob, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { Plan } from '../../../shared/plan.ts'
import type { JobStatus, RunStatus, TaskStatus } from '../../../shared/status.ts'
import { objects } from './topology.ts'

export const runs = sqliteTable(
  'runs',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    kind: text().notNull(),
    title: text().notNull(),
    check: integer('is_check', { mode: 'boolean' }).notNull().default(false),
    status: text().$type<RunStatus>().notNull(),
    /** History outlives the objects that it is about. */
    clusterId: integer('cluster_id').references(() => objects.id, { onDelete: 'set null' }),
    objectId: integer('object_id').references(() => objects.id, { onDelete: 'set null' }),
    operator: text(),
    resumeOf: integer('resume_of'),
    resumedAs: integer('resumed_as'),
    createdAt: integer('created_at').notNull(),
    startedAt: integer('started_at'),
    endedAt: integer('ended_at'),
    stepCount: integer('step_count').notNull(),
    stepsEnded: integer('steps_ended').notNull().default(0),
    stepsWithoutHosts: integer('steps_without_hosts').notNull().default(0),
    reason: text(),
    notes: text({ mode: 'json' }).$type<string[]>().notNull().default([]),
  },
  (table) => [
    index('runs_cluster').on(table.clusterId),
    index('runs_object').on(table.objectId),
    index('runs_status').on(table.status),
  ],
)
export type RunRow = typeof runs.$inferSelect

/** The large parts of a run, apart from its row so that lists and status changes never touch them. */
export const runDocuments = sqliteTable('run_documents', {
  runId: integer('run_id')
    .primaryKey()
    .references(() => runs.id, { onDelete: 'cascade' }),
  plan: text({ mode: 'json' }).$type<Plan>().notNull(),
  machines: text({ mode: 'json' }).$type<{ id: number; name: string }[]>().notNull().default([]),
  /** Sealed, like `state`: a launch form may hold passwords. */
  request: blob({ mode: 'buffer' }).notNull(),
  state: blob({ mode: 'buffer' }).notNull(),
})

/** A step has a row from the moment it starts or is passed over. */
export const runSteps = sqliteTable(
  'run_steps',
  {
    runId: integer('run_id')
      .notNull()
      .references(() => runs.id, { onDelete: 'cascade' }),
    stepId: text('step_id').notNull(),
    status: text().$type<JobStatus>().notNull(),
    startedAt: integer('started_at'),
    endedAt: integer('ended_at'),
    reason: text(),
  },
  (table) => [primaryKey({ columns: [table.runId, table.stepId] })],
)

export const jobs = sqliteTable(
  'jobs',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    runId: integer('run_id')
      .notNull()
      .references(() => runs.id, { onDelete: 'cascade' }),
    stepId: text('step_id').notNull(),
    instanceGroup: text('instance_group').notNull().default('local'),
    /** The execution node's name. Null on the console. */
    node: text(),
    /** The run that a workflow's node launched. */
    childRunId: integer('child_run_id').references(() => runs.id, { onDelete: 'set null' }),
    forks: integer().notNull().default(0),
    status: text().$type<JobStatus>().notNull(),
  },
  (table) => [index('jobs_step').on(table.runId, table.stepId)],
)
export type JobRow = typeof jobs.$inferSelect

export const tasks = sqliteTable(
  'tasks',
  {
    jobId: integer('job_id')
      .notNull()
      .references(() => jobs.id, { onDelete: 'cascade' }),
    position: integer().notNull(),
    play: text().notNull(),
    name: text().notNull(),
    row: integer().notNull(),
    endRow: integer('end_row').notNull(),
    startedAt: integer('started_at').notNull(),
    endedAt: integer('ended_at'),
    counts: text({ mode: 'json' }).$type<Partial<Record<TaskStatus, number>>>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.jobId, table.position] })],
)

/** The latest result of one task on one host. */
export const taskResults = sqliteTable(
  'task_results',
  {
    jobId: integer('job_id')
      .notNull()
      .references(() => jobs.id, { onDelete: 'cascade' }),
    host: text().notNull(),
    task: integer().notNull(),
    status: text().$type<TaskStatus>().notNull(),
    /** Only of a failure. */
    message: text(),
    /** Masked, like the log. */
    diff: text(),
    retries: integer().notNull(),
    /** The first of its rows in the log. */
    row: integer().notNull(),
    /** All of its rows. The items of a loop come between those of other hosts. */
    spans: text({ mode: 'json' }).$type<[number, number][]>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.jobId, table.host, table.task] }),
    index('task_results_status').on(table.jobId, table.status, table.row),
    index('task_results_diffs')
      .on(table.jobId, table.host)
      .where(sql`diff is not null`),
  ],
)
