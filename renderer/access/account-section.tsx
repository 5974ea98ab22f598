import { Button, Group, NumberInput, PasswordInput, Stack, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { call, useApi, useCommand } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { Section } from '../ui/page.tsx'

function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [current, setCurrent] = useState('')
  const [password, setPassword] = useState('')
  return (
    <FormDialog
      title="Change your password"
      submitLabel="Change"
      onSubmit={() => call('access.changePassword', { current, password })}
      onClose={onClose}
    >
      <PasswordInput
        label="Present password"
        data-autofocus
        value={current}
        onChange={(event) => setCurrent(event.currentTarget.value)}
      />
      <PasswordInput
        label="New password"
        value={password}
        onChange={(event) => setPassword(event.currentTarget.value)}
      />
    </FormDialog>
  )
}

function TokenDialog({ onMade, onClose }: { onMade: (token: string) => void; onClose: () => void }): ReactNode {
  const [name, setName] = useState('')
  const [days, setDays] = useState<number | string>(90)
  const create = async (): Promise<void> =>
    onMade((await call('tokens.create', { name, days: Number(days) || undefined })).token)
  return (
    <FormDialog
      title="Make an API token"
      submitLabel="Make"
      disabled={!name.trim()}
      onSubmit={create}
      onClose={onClose}
    >
      <TextInput
        label="What it is for"
        data-autofocus
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <NumberInput
        label="Days that it lasts"
        description="Leave it empty for no end."
        min={1}
        allowDecimal={false}
        value={days}
        onChange={setDays}
      />
    </FormDialog>
  )
}

export function AccountSection(): ReactNode {
  const me = useApi('access.whoAmI', {}).data?.operator
  const tokens = useApi('tokens.list', me ? {} : null).data ?? []
  const logOut = useCommand('access.logOut')
  const revoke = useCommand('tokens.revoke')
  const [open, setOpen] = useState<'password' | 'token'>()
  const [made, setMade] = useState<string>()
  if (!me) return null
  const button = (label: string, onClick: () => void): ReactNode => (
    <Button variant="default" onClick={onClick}>
      {label}
    </Button>
  )
  return (
    <Section
      title="Your account"
      description={`Logged in as ${me.name}, with the ${me.role} role.`}
      actions={
        <>
          {button('Make an API token', () => setOpen('token'))}
          {button('Change password', () => setOpen('password'))}
          {button('Log out', () => logOut.mutate({}))}
        </>
      }
    >
      <Stack gap="xs">
        {made && (
          <Notice tone="info" title="Copy the token now, for WINDLASS_TOKEN. It is not shown again.">
            <code style={{ userSelect: 'all' }}>{made}</code>
          </Notice>
        )}
        {tokens.map(({ id, name, expiresAt }) => (
          <Group key={id} gap="xs">
            {name}
            <span className="muted">{expiresAt ? `until ${new Date(expiresAt).toLocaleDateString()}` : 'no end'}</span>
            <Button
              variant="subtle"
              ml="auto"
              aria-label={`Revoke ${name}`}
              onClick={() => revoke.mutate({ tokenId: id })}
            >
              Revoke
            </Button>
          </Group>
        ))}
      </Stack>
      {open === 'password' && <PasswordDialog onClose={() => setOpen(undefined)} />}
      {open === 'token' && <TokenDialog onMade={setMade} onClose={() => setOpen(undefined)} />}
    </Section>
  )
}
