import { Button, Group, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'

interface FolderFieldProps {
  label: string
  description: string
  value: string
  onChange: (value: string) => void
}

export function FolderField({ label, description, value, onChange }: FolderFieldProps): ReactNode {
  async function choose(): Promise<void> {
    const [chosen] = await window.windlass.choosePaths({ title: label, choose: 'folder' })
    if (chosen) onChange(chosen)
  }
  return (
    <Group gap="xs" align="end" wrap="nowrap">
      <TextInput
        flex={1}
        {...{ label, description, value }}
        classNames={{ input: 'mono' }}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      <Button variant="default" onClick={() => void choose()}>
        Choose…
      </Button>
    </Group>
  )
}
