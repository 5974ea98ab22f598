import { Button, Group } from '@mantine/core'
import { IconBox, IconServer } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import type { ObjectDetail } from '../../../shared/contract/clusters.ts'
import type { Output } from '../../../shared/contract/index.ts'
import { queryClient, useApi, useCommand } from '../../ui/api.ts'
import { confirmDiscard } from '../../ui/confirm.tsx'
import { EmptyState } from '../../ui/empty-state.tsx'
import { Failure } from '../../ui/failure.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { notifyDone } from '../../ui/notify.tsx'
import { objectPath } from '../../ui/paths.ts'
import { useUnsavedGuard } from '../../ui/unsaved.ts'
import type { Draft } from './draft.ts'
import { BrokenRules, describeDelta, MappingPanes, useDraftedMapping } from './mapping-panes.tsx'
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
  const drafted = useDraftedMapping(mapping, draft)
  const { delta } = drafted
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
        <MappingPanes mapping={drafted} editable={drafted.components} violations={violations} onChange={edit} />
      </div>
      <footer className={classes.footer}>
        <BrokenRules violations={violations} goal="the mapping can be saved" />
        <Failure error={save.error ?? check.error} />
        <Group gap="xs">
          <span className="muted" role="status" style={{ flex: 1 }}>
            {unsaved
              ? `Unsaved: ${describeDelta(delta)}.`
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
