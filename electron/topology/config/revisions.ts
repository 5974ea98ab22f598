import { and, desc, eq, isNull, sql, type SQL } from 'drizzle-orm'
import type { RevisionSummary, SaveResult } from '../../../shared/contract/config.ts'
import { Refusal } from '../../../shared/problem.ts'
import { sameValue, type Value } from '../../../shared/value.ts'
import { revisions } from '../../store/schema/revisions.ts'
import { isAmong, rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'

// One history for every kind of document. What the content means, and how two contents differ, is up to the caller.

export interface DocumentAddress {
  objectId: number
  document: string
  /** For the overrides of one of the object's config host groups. */
  groupId?: number
}

export interface Revision<Content extends Value> {
  number: number
  content: Content
}

export interface RevisionNote {
  message: string
  author: string | null
  /** The revision that the author saw. If another has been saved since, the save is refused. */
  basedOn?: number
}

function isAt({ objectId, document, groupId }: DocumentAddress): SQL | undefined {
  const inGroup = groupId === undefined ? isNull(revisions.groupId) : eq(revisions.groupId, groupId)
  return and(eq(revisions.objectId, objectId), inGroup, eq(revisions.document, document))
}

/** Newest first. */
export function listRevisions(store: Store, address: DocumentAddress): RevisionSummary[] {
  const { number, message, author, createdAt } = revisions
  return store.db
    .select({ number, message, author, createdAt })
    .from(revisions)
    .where(isAt(address))
    .orderBy(desc(revisions.id))
    .all()
}

export function readRevision<Content extends Value>(store: Store, address: DocumentAddress, number: number): Content {
  const row = store.db
    .select({ content: revisions.content })
    .from(revisions)
    .where(and(isAt(address), eq(revisions.number, number)))
    .get()
  if (!row) throw new Refusal('not-found', `There is no revision ${number}.`)
  return store.unseal(row.content)
}

/** The newest revision of one document of many objects, in one statement. */
export function currentRevisions<Content extends Value>(
  store: Store,
  objectIds: Iterable<number>,
  document: string,
): Map<number, Revision<Content>> {
  const { objectId, number, content } = revisions
  const newest = sql`select (select max(id) from revisions
    where object_id = wanted.value and group_id is null and document = ${document}) from ${rowsOf(objectIds)} as wanted`
  const rows = store.db
    .select({ objectId, number, content })
    .from(revisions)
    .where(sql`${revisions.id} in (${newest})`)
    .all()
  return new Map(rows.map((row) => [row.objectId, { number: row.number, content: store.unseal(row.content) }]))
}

/** The newest revision of many config host groups, by their ids, in one statement. */
export function currentGroupRevisions<Content extends Value>(
  store: Store,
  groupIds: Iterable<number>,
): Map<number, Revision<Content>> {
  const rows = store.db.all<{ groupId: number; number: number; content: Buffer }>(sql`
    select group_id as groupId, max(number) as number, content from revisions
    where ${isAmong(revisions.groupId, groupIds)} group by group_id`)
  return new Map(rows.map((row) => [row.groupId, { number: row.number, content: store.unseal(row.content) }]))
}

/** The number of the newest revision of each document of an object. */
export function newestRevisions(store: Store, objectId: number): { document: string; number: number }[] {
  return store.db
    .select({ document: revisions.document, number: sql<number>`max(${revisions.number})` })
    .from(revisions)
    .where(and(eq(revisions.objectId, objectId), isNull(revisions.groupId)))
    .groupBy(revisions.document)
    .orderBy(revisions.document)
    .all()
}

/** Gives each document a further revision, in one statement. Equal contents that are one object are sealed once. */
export function appendRevisions(
  store: Store,
  additions: readonly (DocumentAddress & { content: Value })[],
  { message, author }: RevisionNote,
): void {
  const sealed = new Map<Value, string>()
  const rows = additions.map(({ objectId, groupId, document, content }) => {
    if (!sealed.has(content)) sealed.set(content, store.seal(content).toString('hex'))
    return [objectId, groupId ?? null, document, sealed.get(content)]
  })
  store.db.run(sql`
    insert into revisions (object_id, group_id, document, content, number, message, author, created_at)
    select value ->> 0, value ->> 1, value ->> 2, unhex(value ->> 3),
      (select count(*) + 1 from revisions
        where object_id = value ->> 0 and group_id is value ->> 1 and document = value ->> 2),
      ${message}, ${author}, ${Date.now()}
    from ${rowsOf(rows)}`)
}

/** Saves what `revise` makes of the current content, unless that is no different. */
export function saveRevision<Content extends Value>(
  store: Store,
  address: DocumentAddress,
  note: RevisionNote,
  revise: (current: Content | undefined) => Content,
): SaveResult {
  return store.transaction(() => {
    const row = store.db.select().from(revisions).where(isAt(address)).orderBy(desc(revisions.id)).limit(1).get()
    const revision = row?.number ?? 0
    if (note.basedOn !== undefined && note.basedOn !== revision) {
      const message = `These changes are based on revision ${note.basedOn}, but the current one is ${revision}.`
      throw new Refusal('conflict', `${message} Look at what has changed, then save again.`)
    }
    const current = row && store.unseal<Content>(row.content)
    const content = revise(current)
    if (current !== undefined && sameValue(current, content, true)) return { revision, changed: false }
    appendRevisions(store, [{ ...address, content }], note)
    return { revision: revision + 1, changed: true }
  })
}
