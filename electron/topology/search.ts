import { sql, type SQL } from 'drizzle-orm'
import type { Found } from '../../shared/contract/search.ts'
import { rowsOf } from '../store/sets.ts'
import type { Store } from '../store/store.ts'

const RECENT_RUNS = 200
const MOST_NAMED = 4

/** Services and components go by their display names, and are also found by the names in their bundle. */
const allObjects = sql`
  select o.type, o.id, o.name as alias,
    iif(o.type in ('service', 'component'), p.definition ->> 'displayName', o.name) as name,
    concat_ws(' / ', cluster.name, iif(o.type = 'component', parent.name, null)) as context,
    case o.type when 'cluster' then 0 when 'host' then 4 when 'component' then 3 else 2 end as rank
  from objects o
  left join objects cluster on cluster.id = o.cluster_id
  left join objects parent on parent.id = o.parent_id
  left join prototypes p on p.id = o.prototype_id`

const everything = sql`${allObjects}
  union all select 'template', id, '', name, '', 1 from templates
  union all select 'workflow', id, '', name, '', 1 from workflows
  union all select 'bundle', id, name, display_name, version, 2 from bundles
  union all select * from (select 'run', id, '', title, '#' || id, 5 from runs order by id desc limit ${RECENT_RUNS})`

/** SQLite's own `lower` knows only ASCII. */
function holds(text: SQL, word: string): SQL {
  const pattern = Array.from(word, (letter) => {
    const upper = letter.toUpperCase()
    if (upper !== letter && upper.length === letter.length) return `[${letter}${upper}]`
    return '*?['.includes(letter) ? `[${letter}]` : letter
  })
  return sql`(${text} glob ${`*${pattern.join('')}*`})`
}

/** A name that equals a word comes first. With no words, clusters and templates lead. */
export function findThings(store: Store, words: readonly string[], limit: number): Found[] {
  const matches = words.map((word) => holds(sql`concat_ws(' ', name, alias, context, type)`, word))
  const inName = words.map((word) => holds(sql`concat_ws(' ', name, alias)`, word))
  return store.db.all(sql`
    select type, id, name, context from (${everything})
    where ${sql.join([sql`true`, ...matches], sql` and `)}
    order by ${sql.join([sql`false`, ...inName], sql` or `)} or null desc,
      lower(name) in (select value from ${rowsOf([...words, words.join(' ')])}) desc,
      rank, iif(type = 'run', -id, length(name)), name
    limit ${limit}`)
}

/** Ids of the objects that a word names, such as `prod` in "restart prod". Those that more words describe come first. */
export function objectsNamed(store: Store, words: readonly string[]): number[] {
  const telling = words.filter((word) => word.length > 1)
  if (telling.length === 0) return []
  const score = (text: SQL): SQL =>
    sql.join(
      telling.map((word) => holds(text, word)),
      sql` + `,
    )
  const named = store.db.all<{ id: number }>(sql`
    select id from (${allObjects}) where ${score(sql`concat_ws(' ', name, alias)`)} > 0
    order by ${score(sql`concat_ws(' ', name, alias, context)`)} desc,
      lower(name) in (select value from ${rowsOf(telling)}) desc, rank, length(name), name
    limit ${MOST_NAMED}`)
  return named.map(({ id }) => id)
}
