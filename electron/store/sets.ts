import { sql, type SQL, type SQLWrapper } from 'drizzle-orm'

// A list travels as one JSON parameter, so a statement serves any number of rows despite SQLite's limit on variables.

/** A table to select from, with one row for each item. Read the item as `value`, or its parts as `value ->> 0`. */
export function rowsOf(items: Iterable<unknown>): SQL {
  return sql`json_each(${JSON.stringify([...items])})`
}

export function isAmong(column: SQLWrapper, items: Iterable<number | string>): SQL {
  return sql`${column} in (select value from ${rowsOf(items)})`
}
