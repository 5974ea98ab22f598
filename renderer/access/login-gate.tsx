import { Button, Center, Group, PasswordInput, Stack, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import logo from '../../resources/icons/icon.svg'
import { BackupButton } from '../settings/backup-dialogs.tsx'
import { queryClient, useApi, useCommand } from '../ui/api.ts'
import { Failure } from '../ui/failure.tsx'

function LoginForm(): ReactNode {
  const [name, setName] = useState('')
  const [password, setPassword] = useState('')
  // What the previous operator saw must not show through.
  const logIn = useCommand('access.logIn', { inline: true, onSuccess: () => queryClient.resetQueries() })
  return (
    <Center h="100vh" component="main">
      <form
        onSubmit={(event) => {
          event.preventDefault()
          logIn.mutate({ name, password })
        }}
      >
        <Stack w={300} gap="sm">
          <img src={logo} alt="" width={44} height={44} />
          <h1>Log in to Windlass</h1>
          <TextInput label="Name" autoFocus value={name} onChange={(event) => setName(event.currentTarget.value)} />
          <PasswordInput
            label="Password"
            value={password}
            onChange={(event) => setPassword(event.currentTarget.value)}
          />
          <Failure error={logIn.error} />
          <Button type="submit" loading={logIn.isPending}>
            Log in
          </Button>
        </Stack>
      </form>
    </Center>
  )
}

/** Shows the console to a single user or one who has logged in, and says so if the data directory cannot be opened. */
export function LoginGate({ children }: { children: ReactNode }): ReactNode {
  const { data, error, refetch } = useApi('access.whoAmI', {})
  if (data) return data.loginRequired && !data.operator ? <LoginForm /> : children
  return (
    error && (
      <Center h="100vh" component="main">
        <Stack w={560} gap="sm" align="flex-start">
          <h1>Windlass cannot open its data</h1>
          <Failure error={error} />
          <Group gap="xs">
            <Button onClick={() => void refetch()}>Try again</Button>
            <BackupButton restores />
          </Group>
        </Stack>
      </Center>
    )
  )
}
