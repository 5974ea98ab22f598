import { eq } from 'drizzle-orm'
import { settings } from './schema/settings.ts'
import type { Store } from './store.ts'

export function readSetting<T>(store: Store, key: string): T | undefined {
  return store.db.select().from(settings).where(eq(settings.key, key)).get()?.value as T | undefined
}

/** Undefined removes the setting. Settings are stored in clear, so none may be a secret. */
export function writeSetting(store: Store, key: string, value: NonNullable<unknown> | undefined): void {
  if (value === undefined) store.db.delete(settings).where(eq(settings.key, key)).run()
  else
    store.db.insert(settings).values({ key, value }).onConflictDoUpdate({ target: settings.key, set: { value } }).run()
}
