import { MultiSelect, PasswordInput, Radio, Stack, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { role as roles, type OperatorSummary, type Role } from '../../shared/contract/access.ts'
import { Refusal } from '../../shared/problem.ts'
import { call, useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'

const abilities: Record<Role, string> = {
  viewer: 'Sees clusters, runs and logs.',
  operator: 'Also changes clusters and launches runs.',
  admin: 'Also manages bundles, nodes, settings and operators.',
}

interface OperatorDialogProps {
  /** Absent for a new one. */
  operator?: OperatorSummary
  isFirst: boolean
  onClose: () => void
}

export function OperatorDialog({ operator, isFirst, onClose }: OperatorDialogProps): ReactNode {
  const [name, setName] = useState('')
  const [password, setPassword] = useState('')
  const [repeated, setRepeated] = useState('')
  const [role, setRole] = useState<Role>(operator?.role ?? (isFirst ? 'admin' : 'operator'))
  const [instanceGroups, setInstanceGroups] = useState(operator?.instanceGroups ?? [])
  const groups = useApi('instanceGroups.list', {}).data ?? []

  async function save(): Promise<void> {
    if (password !== repeated) throw new Refusal('invalid', 'The two passwords differ.')
    if (operator)
      await call('operators.update', { operatorId: operator.id, role, instanceGroups, password: password || undefined })
    else await call('operators.add', { name, role, instanceGroups, password })
  }

  return (
    <FormDialog
      title={operator ? `Edit ${operator.name}` : 'Add an operator'}
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      {isFirst && (
        <Notice tone="info" title="The first operator is an admin. From then on the console asks everyone to log in." />
      )}
      {!operator && (
        <TextInput label="Name" data-autofocus value={name} onChange={(event) => setName(event.currentTarget.value)} />
      )}
      <PasswordInput
        label="Password"
        description={operator ? 'Leave it empty to keep the present one.' : 'At least 10 characters.'}
        value={password}
        onChange={(event) => setPassword(event.currentTarget.value)}
      />
      <PasswordInput label="Repeat it" value={repeated} onChange={(event) => setRepeated(event.currentTarget.value)} />
      {!isFirst && (
        <Radio.Group label="Role" value={role} onChange={(chosen) => setRole(chosen as Role)}>
          <Stack gap="xs" mt={4}>
            {roles.options.map((option) => (
              <Radio key={option} value={option} label={option} description={abilities[option]} />
            ))}
          </Stack>
        </Radio.Group>
      )}
      {role === 'operator' && (
        <MultiSelect
          label="May use these instance groups"
          description="Needed to route a launch to a group, choose it at launch, or attach it."
          data={groups.map((group) => group.name)}
          value={instanceGroups}
          onChange={setInstanceGroups}
        />
      )}
    </FormDialog>
  )
}
