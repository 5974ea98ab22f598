import { SegmentedControl } from '@mantine/core'
import { IconAdjustmentsOff } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import type { ConfigView } from '../../shared/contract/config.ts'
import { editedValues, type FlatValues } from '../../shared/form-fields.ts'
import { toFailure } from '../../shared/problem.ts'
import { lookUp } from '../../shared/value.ts'
import { ParameterForm } from '../forms/parameter-form.tsx'
import { useApi, useCommand } from '../ui/api.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { Notice } from '../ui/failure.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { objectPath } from '../ui/paths.ts'
import { useUnsavedGuard } from '../ui/unsaved.ts'
import { ConfigHistory } from './config-history.tsx'
import classes from './config.module.css'
import { notifySaved, SaveBar } from './save-bar.tsx'

const NO_EDITS: FlatValues = new Map()

/** An object's configuration and its history. It fills a flex column. */
export function ConfigPanel({ objectId }: { objectId: number }): ReactNode {
  return (
    <Loaded query={useApi('config.get', { objectId })}>
      {(config) =>
        config.parameters.length === 0 ? (
          <EmptyState
            icon={IconAdjustmentsOff}
            title="Nothing to configure"
            text="No bundle defines parameters for it."
          />
        ) : (
          <ConfigEditor key={objectId} objectId={objectId} config={config} />
        )
      }
    </Loaded>
  )
}

function ConfigEditor({ objectId, config }: { objectId: number; config: ConfigView }): ReactNode {
  const [view, setView] = useState('Values')
  const [draft, setDraft] = useState<{ basedOn: number; edits: FlatValues }>()
  const { basedOn = config.revision, edits = NO_EDITS } = draft ?? {}
  useUnsavedGuard(draft !== undefined)
  const save = useCommand('config.save', {
    inline: true,
    onSuccess(result) {
      setDraft(undefined)
      notifySaved(result)
    },
  })

  function edit(next: FlatValues): void {
    setDraft(next.size === 0 ? undefined : { basedOn, edits: next })
    if (next.size === 0) save.reset()
  }

  const info = lookUp(config.values.values, '__main_info')
  const switcher = <SegmentedControl aria-label="View" data={['Values', 'History']} value={view} onChange={setView} />
  return (
    <div className="fill">
      {view === 'History' ? (
        <ConfigHistory objectId={objectId} config={config} hasEdits={draft !== undefined} toolbar={switcher} />
      ) : (
        <ParameterForm
          form={config}
          edits={edits}
          onChange={edit}
          problems={save.error ? toFailure(save.error).problems : undefined}
          readOnly={config.originalId !== null || save.isPending}
          ownConfig
          toolbar={switcher}
        />
      )}
      <div className={classes.notices}>
        {typeof info === 'string' && info !== '' && view === 'Values' && <Notice tone="info" title={info} />}
        {config.originalId !== null && (
          <Notice tone="info" title="A duplicate uses the configuration of its original.">
            <Link className="link" to={objectPath({ id: config.originalId, type: 'host' })}>
              Open the original to change it
            </Link>
          </Notice>
        )}
      </div>
      {draft && (
        <SaveBar
          count={edits.size}
          newerRevision={basedOn === config.revision || save.isPending ? undefined : config.revision}
          saving={save.isPending}
          error={save.error}
          onSave={(message) => save.mutate({ objectId, basedOn, message, values: editedValues(config, edits) })}
          onRebase={() => setDraft({ basedOn: config.revision, edits })}
          onDiscard={() => edit(NO_EDITS)}
        />
      )}
    </div>
  )
}
