import { Button, Checkbox, Group, Textarea } from '@mantine/core'
import type { ReactNode } from 'react'

export function sourcesIn(paths: string): string[] {
  return paths
    .split('\n')
    .map((path) => path.trim())
    .filter(Boolean)
}

interface SourcesFieldProps {
  label: string
  /** One to a line. */
  paths: string
  setPaths: (paths: string) => void
  runDynamic: boolean
  setRunDynamic: (allowed: boolean) => void
}

export function SourcesField({ label, paths, setPaths, runDynamic, setRunDynamic }: SourcesFieldProps): ReactNode {
  async function add(choose: 'files' | 'folder'): Promise<void> {
    const chosen = await window.windlass.choosePaths({ title: 'Choose inventory sources', choose })
    setPaths([...sourcesIn(paths), ...chosen].join('\n'))
  }
  return (
    <>
      <Textarea
        label={label}
        description="INI, YAML or JSON files and folders, one to a line, in the order of Ansible's -i. The group_vars and host_vars beside them are read too."
        classNames={{ input: 'mono' }}
        autosize
        minRows={2}
        maxRows={6}
        value={paths}
        onChange={(event) => setPaths(event.currentTarget.value)}
      />
      <Group gap="xs">
        <Button variant="default" onClick={() => void add('files')}>
          Add files…
        </Button>
        <Button variant="default" onClick={() => void add('folder')}>
          Add a folder…
        </Button>
        <Checkbox
          ml="auto"
          label="Allow scripts and plugins to run on this machine"
          checked={runDynamic}
          onChange={(event) => setRunDynamic(event.currentTarget.checked)}
        />
      </Group>
    </>
  )
}
