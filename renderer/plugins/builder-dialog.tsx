import { Button, Group, Modal, Select, Stack, TextInput } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { LOWEST_PLATFORM, NEWEST_PACKAGE_VERSION, packageVersion } from '../../shared/plugins.ts'
import type { Problem } from '../../shared/problem.ts'
import { startLoading } from '../bundles/loading.ts'
import { call } from '../ui/api.ts'
import { Failure, Notice, ProblemList } from '../ui/failure.tsx'

type Verb = 'Create' | 'Check' | 'Build'

interface Outcome {
  title: string
  warnings: Problem[]
  /** What can now be loaded: the folder, or the package. */
  path: string
}

const FORMATS = packageVersion.options.map((value) => ({
  value,
  label: `${value}, for platform ${LOWEST_PLATFORM[value]} and later`,
}))

async function carryOut(verb: Verb, folder: string, format: string): Promise<Outcome> {
  if (verb === 'Create') {
    await call('plugins.create', { folder, packageVersion: packageVersion.parse(format) })
    return { title: 'Plugin is created', warnings: [], path: folder }
  }
  if (verb === 'Check') return { title: 'Plugin is valid', path: folder, ...(await call('plugins.check', { folder })) }
  const { file, warnings } = await call('plugins.build', { folder })
  return { title: 'Plugin is built', warnings, path: file }
}

export function BuilderDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [folder, setFolder] = useState('')
  const [format, setFormat] = useState<string>(NEWEST_PACKAGE_VERSION)
  const work = useMutation({ mutationFn: (verb: Verb) => carryOut(verb, folder.trim(), format) })

  async function browse(): Promise<void> {
    const [path] = await window.windlass.choosePaths({ title: "Choose the plugin's folder", choose: 'folder' })
    if (path) setFolder(path)
  }

  function load(path: string): void {
    onClose()
    startLoading({ path })
  }

  const button = (verb: Verb): ReactNode => (
    <Button
      variant={verb === 'Build' ? undefined : 'default'}
      disabled={folder.trim() === '' || work.isPending}
      loading={work.isPending && work.variables === verb}
      onClick={() => work.mutate(verb)}
    >
      {verb}
    </Button>
  )

  return (
    <Modal opened size={680} title="Fuel plugin builder" closeOnClickOutside={false} onClose={onClose}>
      <Stack gap="sm">
        <Group gap="xs" align="flex-end">
          <TextInput
            data-autofocus
            flex={1}
            label="Plugin folder"
            description="For a new plugin, a folder that does not exist yet. Its last part becomes the name."
            value={folder}
            onChange={(event) => setFolder(event.currentTarget.value)}
          />
          <Button variant="default" onClick={() => void browse()}>
            Browse…
          </Button>
        </Group>
        <Group gap="xs" align="flex-end">
          <Select
            flex={1}
            label="Package version of a new plugin"
            allowDeselect={false}
            data={FORMATS}
            value={format}
            onChange={(value) => setFormat(value!)}
          />
          {button('Create')}
        </Group>
        <Failure error={work.error} />
        {work.data && (
          <Notice tone={work.data.warnings.length > 0 ? 'warning' : 'info'} title={work.data.title}>
            <div className="mono">{work.data.path}</div>
            <ProblemList problems={work.data.warnings} />
            <Button mt={6} variant="default" onClick={() => load(work.data.path)}>
              Load it
            </Button>
          </Notice>
        )}
        <Group gap="xs" justify="flex-end">
          <span className="muted" style={{ flex: 1 }}>
            Check runs none of the plugin's code. Build runs its pre_build_hook.
          </span>
          {button('Check')}
          {button('Build')}
        </Group>
      </Stack>
    </Modal>
  )
}
