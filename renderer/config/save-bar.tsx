import { Button, TextInput } from '@mantine/core'
import { useHotkeys } from '@mantine/hooks'
import { type ReactNode, type SyntheticEvent, useState } from 'react'
import type { SaveResult } from '../../shared/contract/config.ts'
import { toFailure } from '../../shared/problem.ts'
import { counted, listed } from '../../shared/words.ts'
import { confirmDiscard } from '../ui/confirm.tsx'
import { Failure, Notice } from '../ui/failure.tsx'
import { notifyDone } from '../ui/notify.tsx'
import classes from './config.module.css'

interface SaveBarProps {
  /** How many fields of a form were edited. Without it the edit is one text, which is saved whole. */
  count?: number
  /** A revision that was saved from elsewhere after the edits began. */
  newerRevision: number | undefined
  saving: boolean
  error: unknown
  onSave: (message: string) => void
  onRebase: () => void
  onDiscard: () => void
}

export function notifySaved({ revision, changed }: SaveResult): void {
  notifyDone(changed ? `Saved as revision ${revision}.` : `Nothing differs from revision ${revision}.`)
}

/** The form shows each problem at its field, so here their paths are enough. */
function SaveFailure({ error }: { error: unknown }): ReactNode {
  const paths = [...new Set(toFailure(error).problems.flatMap(({ field }) => field ?? []))]
  if (paths.length === 0) return <Failure error={error} />
  return <Notice tone="danger" title={`Nothing was saved. Correct ${listed(paths)}.`} />
}

export function SaveBar({ count, newerRevision, saving, error, onSave, onRebase, onDiscard }: SaveBarProps): ReactNode {
  const [message, setMessage] = useState('')
  const isText = count === undefined
  const outdated = newerRevision !== undefined

  function submit(event: SyntheticEvent | KeyboardEvent): void {
    event.preventDefault()
    if (!outdated && !saving) onSave(message)
  }
  useHotkeys([['mod+S', submit]], [], true)

  return (
    <form className={classes.saveBar} aria-label="Unsaved changes" onSubmit={submit}>
      {outdated ? (
        <Notice tone="warning" title={`Revision ${newerRevision} was saved while you were editing.`}>
          <p>
            {isText ? 'Your text would replace it.' : 'The form shows its values with your edits laid over them.'}{' '}
            History shows what it changed.
          </p>
          <Button variant="default" onClick={onRebase}>
            Keep my edits on top of it
          </Button>
        </Notice>
      ) : isText ? (
        <Failure error={error} />
      ) : (
        <SaveFailure error={error} />
      )}
      <div className={classes.saveRow}>
        <span>{isText ? 'Unsaved changes' : counted(count, 'unsaved change')}</span>
        <TextInput
          flex={1}
          aria-label="Message"
          placeholder="Why this change? Kept in the history."
          maxLength={1000}
          value={message}
          onChange={(event) => setMessage(event.currentTarget.value)}
        />
        <Button variant="default" onClick={() => void confirmDiscard().then((sure) => sure && onDiscard())}>
          Discard
        </Button>
        <Button type="submit" disabled={outdated} loading={saving}>
          Save
        </Button>
      </div>
    </form>
  )
}
