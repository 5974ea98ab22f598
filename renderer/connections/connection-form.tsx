import { Checkbox, Divider, NativeSelect, SimpleGrid } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { connectionChanges, type ConnectionChanges, type ConnectionView } from '../../shared/connection.ts'
import { Refusal } from '../../shared/problem.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { ConnectionField, type Draft } from './connection-field.tsx'
import { connectionLabels } from '../../shared/connection-labels.ts'

type Subject = 'host' | 'hosts' | 'defaults'

interface ConnectionFormProps {
  title: string
  subject: Subject
  view: ConnectionView
  /** Gets only what was changed. */
  onSave: (changes: ConnectionChanges) => Promise<unknown>
  onClose: () => void
  /** Shown above the fields. */
  children: ReactNode
}

/** The address is asked only where there is a fallback for it: for one machine. */
export function SshFields({ draft, addressFallback }: { draft: Draft; addressFallback?: string }): ReactNode {
  return (
    <>
      <SimpleGrid cols={3} spacing="sm">
        {addressFallback && <ConnectionField draft={draft} name="address" fallback={addressFallback} />}
        <ConnectionField draft={draft} name="port" />
        <ConnectionField draft={draft} name="user" />
      </SimpleGrid>
      <SimpleGrid cols={3} spacing="sm">
        <ConnectionField draft={draft} name="keyFile" fallback="Your agent and usual keys" />
        <ConnectionField draft={draft} name="passphrase" />
        <ConnectionField draft={draft} name="password" />
      </SimpleGrid>
      <Divider label="Through a jump host" labelPosition="left" />
      <SimpleGrid cols={3} spacing="sm">
        <ConnectionField draft={draft} name="jumpAddress" />
        <ConnectionField draft={draft} name="jumpPort" />
        <ConnectionField draft={draft} name="jumpUser" />
        <ConnectionField draft={draft} name="jumpKeyFile" fallback="The key above" />
        <ConnectionField draft={draft} name="jumpPassphrase" />
        <ConnectionField draft={draft} name="jumpPassword" />
      </SimpleGrid>
    </>
  )
}

function BecomeChoice({ draft: { view, changes, change } }: { draft: Draft }): ReactNode {
  const isMixed = changes.become === undefined && view.mixed.includes('become')
  const become = changes.become === undefined ? view.settings.become : changes.become
  return (
    <NativeSelect
      label={connectionLabels.become}
      value={isMixed ? 'mixed' : String(become ?? null)}
      onChange={(event) => change({ become: JSON.parse(event.currentTarget.value) })}
      data={[
        ...(isMixed ? [{ value: 'mixed', label: 'Differs between hosts' }] : []),
        { value: 'null', label: 'Where the playbook asks' },
        { value: 'true', label: 'In every task' },
        { value: 'false', label: 'Never' },
      ]}
    />
  )
}

/** `checked` gives the changes, or marks the wrong ones and throws. */
export function useConnectionDraft(view: ConnectionView): { draft: Draft; checked: () => ConnectionChanges } {
  const [changes, setChanges] = useState<ConnectionChanges>({})
  const [errors, setErrors] = useState<Draft['errors']>({})
  return {
    draft: { view, changes, errors, change: (more) => setChanges((earlier) => ({ ...earlier, ...more })) },
    checked() {
      const issues = connectionChanges.safeParse(changes).error?.issues ?? []
      setErrors(Object.fromEntries(issues.map(({ path, message }) => [path[0], message])))
      if (issues.length > 0) throw new Refusal('invalid', 'Correct the marked fields.')
      return changes
    },
  }
}

export function ConnectionForm({ title, subject, view, onSave, onClose, children }: ConnectionFormProps): ReactNode {
  const { draft, checked } = useConnectionDraft(view)
  const { changes } = draft
  const isLocal = Boolean(changes.local === undefined ? view.settings.local : changes.local)

  return (
    <FormDialog title={title} submitLabel="Save" size={720} onSubmit={async () => onSave(checked())} onClose={onClose}>
      {children}
      {subject !== 'defaults' && (
        <Checkbox
          label={`${connectionLabels.local}, without SSH`}
          checked={isLocal}
          indeterminate={changes.local === undefined && view.mixed.includes('local')}
          onChange={(event) => draft.change({ local: event.currentTarget.checked || null })}
        />
      )}
      {!isLocal && <SshFields draft={draft} addressFallback={subject === 'host' ? "The host's name" : undefined} />}
      <Divider label="As another user" labelPosition="left" />
      <SimpleGrid cols={3} spacing="sm">
        <ConnectionField draft={draft} name="becomeMethod" fallback="sudo" />
        <ConnectionField draft={draft} name="becomePassword" />
      </SimpleGrid>
      {subject !== 'defaults' && (
        <SimpleGrid cols={3} spacing="sm">
          <BecomeChoice draft={draft} />
          <ConnectionField draft={draft} name="becomeUser" fallback="As the playbook says" />
          <div className="muted" style={{ alignSelf: 'end' }}>
            These two overrule the playbook's own choice in every task.
          </div>
        </SimpleGrid>
      )}
    </FormDialog>
  )
}
