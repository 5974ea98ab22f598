import type { ReactNode } from 'react'
import type { ConfigAddress, ConfigView } from '../../shared/contract/config.ts'
import { counted, listed } from '../../shared/words.ts'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { notifyFailure } from '../ui/notify.tsx'
import { ConfigDiff } from './config-diff.tsx'
import { RevisionHistory } from './revision-history.tsx'
import { notifySaved } from './save-bar.tsx'

interface ConfigHistoryProps {
  address: ConfigAddress
  config: ConfigView
  hasEdits: boolean
  toolbar: ReactNode
}

export function ConfigHistory({ address, config, hasEdits, toolbar }: ConfigHistoryProps): ReactNode {
  const history = useApi('config.history', address)

  async function restore(revision: number): Promise<void> {
    const paths = (await call('config.diff', { ...address, from: config.revision, to: revision })).map(
      ({ path }) => path,
    )
    const reach =
      paths.length === 0 ? 'No value differs.' : `This changes ${counted(paths.length, 'value')}: ${listed(paths)}.`
    await confirm({
      title: `Restore revision ${revision}?`,
      text: `${reach} The history stays as it is${hasEdits ? ', and so do your unsaved edits' : ''}.`,
      confirmLabel: 'Restore',
      onConfirm: () => call('config.restore', { ...address, revision, basedOn: config.revision }).then(notifySaved),
    })
  }

  return (
    <>
      <div className="toolbar">{toolbar}</div>
      <Loaded query={history}>
        {(revisions) => (
          <RevisionHistory
            key={config.revision}
            revisions={revisions}
            renderDiff={(from, to) => (
              <ConfigDiff address={address} parameters={config.parameters} from={from} to={to} />
            )}
            onRestore={
              config.originalId === null ? (revision) => void restore(revision).catch(notifyFailure) : undefined
            }
          />
        )}
      </Loaded>
    </>
  )
}
