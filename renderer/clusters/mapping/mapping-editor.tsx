import { Button, Group } from '@mantine/core'
import { IconBox, IconServer } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useMemo, useState } from 'react'
import type { ObjectDetail } from '../../../shared/contract/clusters.ts'
import type { Output } from '../../../shared/contract/index.ts'
import { counted } from '../../../shared/words.ts'
import { queryClient, useApi, useCommand } from '../../ui/api.ts'
import { confirmDiscard } from '../../ui/confirm.tsx'
import { EmptyState } from '../../ui/empty-state.tsx'
import { Failure, Notice } from '../../ui/failure.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { notifyDone } from '../../ui/notify.tsx'
import { objectPath } from '../../ui/paths.ts'
import { useUnsavedGuard } from '../../ui/unsaved.ts'
import { ComponentList } from './component-list.tsx'
import { choose, deltaOf, type Draft, drafted } from './draft.ts'
import { HostPicker } from './host-picker.tsx'
import classes from './mapping.module.css'

export function MappingTab({ object }: { object: ObjectDetail }): ReactNode {
  const missing = (tab: 'services' | 'hosts', title: string): ReactNode => (
    <EmptyState
      icon={tab === 'hosts' ? IconServer : IconBox}
      title={title}
      text="The mapping says which hosts each component of a service runs on."
    >
      <Button component={Link} to={objectPath(object, tab)}>
        Go to {tab}
      </Button>
    </EmptyState>
  )
  return (
    <Loaded query={useApi('mapping.get', { clusterId: object.id })}>
      {(mapping) => {
        if (mapping.components.length === 0) return missing('services', 'No components to map')
        if (mapping.hosts.length === 0) return missing('hosts', 'No hosts to map to')
        return <MappingEditor clusterId={object.id} mapping={mapping} />
      }}
    </Loaded>
  )
}

function MappingEditor({ clusterId, mapping }: { clusterId: number; mapping: Output<'mapping.get'> }): ReactNode {
  const [draft, setDraft] = useState<Draft>(new Map())
  const [currentId, setCurrentId] = useState<number>()
  const components = useMemo(
    () => drafted(mapping.components, new Set(mapping.hosts.map(({ id }) => id)), draft),
    [mapping, draft],
  )
  const delta = useMemo(() => deltaOf(components), [components])
  const current = components.find(({ id }) => id === currentId) ?? components[0]!
  const unsaved = delta.add.length + delta.remove.length > 0
  const check = useApi('mapping.check', { clusterId, delta }, { keepPrevious: true })
  const violations = check.data ?? []
  const save = useCommand('mapping.save', {
    inline: true,
    async onSuccess() {
      // The draft goes only once the saved mapping is there to take its place.
      await queryClient.refetchQueries({ queryKey: ['mapping.get', { clusterId }] })
      setDraft(new Map())
      notifyDone('Mapping saved.')
    },
  })
  useUnsavedGuard(unsaved)

  function edit(next: Draft): void {
    save.reset()
    setDraft(next)
  }

  return (
    <>
      <div className={classes.editor} inert={save.isPending}>
        <ComponentList components={components} violations={violations} currentId={current.id} onChoose={setCurrentId} />
        <HostPicker
          hosts={mapping.hosts}
          components={components}
          current={current}
          onChoose={(hostIds, mapped) => edit(choose(draft, current, hostIds, mapped))}
        />
      </div>
      <footer className={classes.footer}>
        {violations.length > 0 && (
          <Notice
            tone="warning"
            title={`${counted(violations.length, 'rule')} to meet before the mapping can be saved`}
          >
            <ul className={classes.violations} tabIndex={0} aria-label="Broken rules">
              {violations.map(({ message }, index) => (
                <li key={index}>{message}</li>
              ))}
            </ul>
          </Notice>
        )}
        <Failure error={save.error ?? check.error} />
        <Group gap="xs">
          <span className="muted" role="status" style={{ flex: 1 }}>
            {unsaved
              ? `Unsaved: ${counted(delta.add.length, 'placement')} to add, ${delta.remove.length.toLocaleString('en')} to remove.`
              : 'Choose a component, then tick its hosts. Shift-click ticks a range.'}
          </span>
          <Button
            variant="default"
            disabled={!unsaved}
            onClick={() => void confirmDiscard().then((sure) => sure && edit(new Map()))}
          >
            Discard
          </Button>
          <Button
            disabled={!unsaved || violations.length > 0}
            loading={save.isPending}
            onClick={() => save.mutate({ clusterId, delta })}
          >
            Save mapping
          </Button>
        </Group>
      </footer>
    </>
  )
}
