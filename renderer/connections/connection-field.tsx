import { ActionIcon, CloseButton, NumberInput, TextInput } from '@mantine/core'
import { IconFolderOpen } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { secretName, type ConnectionChanges, type ConnectionView } from '../../shared/connection.ts'
import { connectionLabels } from '../../shared/connection-labels.ts'

/** Stored settings, and the changes to them that have been typed. */
export interface Draft {
  view: ConnectionView
  changes: ConnectionChanges
  errors: Partial<Record<string, string>>
  change: (changes: ConnectionChanges) => void
}

interface FieldProps {
  draft: Draft
  name: Exclude<keyof ConnectionChanges, 'local' | 'become'>
  /** What applies while the field is empty. */
  fallback?: string
}

export function ConnectionField({ draft: { view, changes, errors, change }, name, fallback }: FieldProps): ReactNode {
  const label = connectionLabels[name]
  const isSecret = secretName.safeParse(name).success
  const stored: ConnectionChanges = view.settings
  const value = changes[name] === undefined ? stored[name] : changes[name]
  // A secret, or a value in which the hosts differ, is stored but cannot be shown.
  const isUnseen = changes[name] === undefined && [...view.secrets, ...view.mixed].includes(name)
  const set = (next: string | number): void => change({ [name]: next === '' ? null : next })
  const common = {
    label,
    value: value ?? '',
    error: errors[name],
    placeholder: isUnseen ? (isSecret ? 'Stored' : 'Differs between hosts') : fallback,
    rightSectionPointerEvents: 'all' as const,
    rightSection: isUnseen && (
      <CloseButton size="sm" aria-label={`Clear ${label}`} title="Clear" onClick={() => set('')} />
    ),
  }

  async function browse(): Promise<void> {
    const [path] = await window.windlass.choosePaths({ title: 'Choose a private key', choose: 'file' })
    if (path) set(path)
  }

  if (name === 'port' || name === 'jumpPort') {
    return <NumberInput {...common} allowDecimal={false} allowNegative={false} hideControls onChange={set} />
  }
  const browser = (name === 'keyFile' || name === 'jumpKeyFile') && (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="sm"
      aria-label={`Choose the ${label.toLowerCase()}`}
      onClick={() => void browse()}
    >
      <IconFolderOpen size={14} />
    </ActionIcon>
  )
  return (
    <TextInput
      {...common}
      type={isSecret ? 'password' : 'text'}
      spellCheck={false}
      rightSection={common.rightSection || browser}
      onChange={(event) => set(event.currentTarget.value)}
    />
  )
}
