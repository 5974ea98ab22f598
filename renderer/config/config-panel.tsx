import { SegmentedControl } from '@mantine/core'
import { IconAdjustmentsOff } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import type { ConfigAddress, ConfigView } from '../../shared/contract/config.ts'
import { editedValues, flatten } from '../../shared/form-fields.ts'
import { toFailure } from '../../shared/problem.ts'
import { restricted } from '../../shared/restrictions.ts'
import { lookUp } from '../../shared/value.ts'
import { ParameterForm } from '../forms/parameter-form.tsx'
import { useApi, useCommand } from '../ui/api.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { Notice } from '../ui/failure.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { objectPath } from '../ui/paths.ts'
import { useUnsavedGuard } from '../ui/unsaved.ts'
import { countChanges, NO_CHANGES, toggleOverride, type Changes } from './changes.ts'
import { ConfigHistory } from './config-history.tsx'
import classes from './config.module.css'
import { notifySaved, SaveBar } from './save-bar.tsx'

/** The configuration of an object or of one of its config host groups, and its history. It fills a flex column. */
export function ConfigPanel(address: ConfigAddress): ReactNode {
  return (
    <Loaded query={useApi('config.get', address)}>
      {(config) =>
        config.parameters.length === 0 ? (
          <EmptyState
            icon={IconAdjustmentsOff}
            title="Nothing to configure"
            text="No bundle defines parameters for it."
          />
        ) : (
          <ConfigEditor key={`${address.objectId} ${address.groupId}`} address={address} config={config} />
        )
      }
    </Loaded>
  )
}

/** A plugin's restrictions follow the values as they are edited. */
function withRestrictions(config: ConfigView, edits: Changes['edits']): ConfigView {
  const values = new Map([...flatten(config.parameters, config.values), ...edits])
  return { ...config, parameters: config.parameters.map((parameter) => restricted(parameter, values)) }
}

function ConfigEditor({ address, config }: { address: ConfigAddress; config: ConfigView }): ReactNode {
  const [view, setView] = useState('Values')
  const [draft, setDraft] = useState<Changes & { basedOn: number }>()
  const { basedOn = config.revision, edits, toggled } = { ...NO_CHANGES, ...draft }
  const own = config.overrides && new Set(config.overrides.own).symmetricDifference(toggled)
  useUnsavedGuard(draft !== undefined)
  const save = useCommand('config.save', {
    inline: true,
    onSuccess(result) {
      setDraft(undefined)
      notifySaved(result)
    },
  })

  function edit(next: Changes): void {
    const isEmpty = countChanges(next) === 0
    setDraft(isEmpty ? undefined : { ...next, basedOn })
    if (isEmpty) save.reset()
  }

  const info = lookUp(config.values.values, '__main_info')
  const switcher = <SegmentedControl aria-label="View" data={['Values', 'History']} value={view} onChange={setView} />
  return (
    <div className="fill">
      {view === 'History' ? (
        <ConfigHistory address={address} config={config} hasEdits={draft !== undefined} toolbar={switcher} />
      ) : (
        <ParameterForm
          form={address.plugin === undefined ? config : withRestrictions(config, edits)}
          edits={edits}
          onChange={(next) => edit({ edits: next, toggled })}
          overriding={
            own ? { own, onToggle: (path) => edit(toggleOverride(config, { edits, toggled }, path)) } : undefined
          }
          problems={save.error ? toFailure(save.error).problems : undefined}
          readOnly={config.originalId !== null || save.isPending}
          ownConfig
          toolbar={switcher}
        />
      )}
      <div className={classes.notices}>
        {typeof info === 'string' && info !== '' && view === 'Values' && <Notice tone="info" title={info} />}
        {own && view === 'Values' && (
          <Notice
            tone="info"
            title="Tick a parameter to give it a value of the group's own. The others follow the owner."
          />
        )}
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
          count={countChanges(draft)}
          newerRevision={basedOn === config.revision || save.isPending ? undefined : config.revision}
          saving={save.isPending}
          error={save.error}
          onSave={(message) =>
            save.mutate({
              ...address,
              basedOn,
              message,
              own: own ? [...own] : undefined,
              values: editedValues(config, edits),
            })
          }
          onRebase={() => setDraft({ ...draft, basedOn: config.revision })}
          onDiscard={() => edit(NO_CHANGES)}
        />
      )}
    </div>
  )
}
