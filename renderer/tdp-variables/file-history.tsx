import type { ReactNode } from 'react'
import { listed } from '../../shared/words.ts'
import { RevisionHistory } from '../config/revision-history.tsx'
import { notifySaved } from '../config/save-bar.tsx'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { notifyFailure } from '../ui/notify.tsx'
import { TextDiff } from '../ui/text-diff.tsx'
import classes from './variables.module.css'

export interface FileAddress {
  clusterId: number
  file: string
}

const differing = (keys: string[]): string =>
  keys.length === 0 ? 'No value differs.' : `These differ: ${listed(keys)}.`

function FileDiff({ address, from, to }: { address: FileAddress; from: number; to: number }): ReactNode {
  return (
    <Loaded query={useApi('variables.diff', { ...address, from, to })}>
      {({ before, after, keys }) => (
        <div className={classes.diff}>
          <p className="muted">{differing(keys)}</p>
          <TextDiff label="Changed lines" language="yaml" before={before} after={after} />
        </div>
      )}
    </Loaded>
  )
}

export function FileHistory({ address }: { address: FileAddress }): ReactNode {
  async function restore(revision: number, basedOn: number): Promise<void> {
    const { keys } = await call('variables.diff', { ...address, from: basedOn, to: revision })
    await confirm({
      title: `Restore revision ${revision} of ${address.file}?`,
      text: `${differing(keys)} The history stays as it is.`,
      confirmLabel: 'Restore',
      onConfirm: () => call('variables.restore', { ...address, revision, basedOn }).then(notifySaved),
    })
  }

  return (
    <Loaded query={useApi('variables.history', address)}>
      {(revisions) => (
        <RevisionHistory
          key={revisions.length}
          revisions={revisions}
          renderDiff={(from, to) => <FileDiff address={address} from={from} to={to} />}
          onRestore={(revision) => void restore(revision, revisions[0]!.number).catch(notifyFailure)}
        />
      )}
    </Loaded>
  )
}
