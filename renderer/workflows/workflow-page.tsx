import { Button } from '@mantine/core'
import { IconPlayerPlay, IconPlus, IconSitemap } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { Workflow } from '../../shared/contract/workflows.ts'
import type { Edge } from '../../shared/plan.ts'
import { Refusal } from '../../shared/problem.ts'
import { orderNodes, withEdge } from '../../shared/workflow.ts'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { call, queryClient, useApi, useCommand } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { WithDetail } from '../ui/detail-pane.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { notifyFailure } from '../ui/notify.tsx'
import { Page } from '../ui/page.tsx'
import { usePathParams } from '../ui/paths.ts'
import { useUnsavedGuard } from '../ui/unsaved.ts'
import { withNode, type Draft, type DraftNode } from './draft.ts'
import { NodeDialog } from './node-dialog.tsx'
import { NodePane } from './node-pane.tsx'
import { WorkflowCanvas } from './workflow-canvas.tsx'
import { NameDialog } from './workflows-page.tsx'

export function WorkflowPage(): ReactNode {
  const query = useApi('workflows.get', { workflowId: usePathParams().id })
  return <Loaded query={query}>{(workflow) => <Editor key={workflow.id} workflow={workflow} />}</Loaded>
}

function Editor({ workflow }: { workflow: Workflow }): ReactNode {
  const { id: workflowId, owner } = workflow
  const navigate = useNavigate()
  const [edited, setEdited] = useState<Draft>()
  const [selectedId, select] = useState<string>()
  const [dialog, setDialog] = useState<'add' | 'add-after' | 'edit' | 'rename' | 'launch'>()
  const save = useCommand('workflows.save', {
    onSuccess(saved) {
      queryClient.setQueryData(['workflows.get', { workflowId }], saved)
      setEdited(undefined)
    },
  })
  useUnsavedGuard(edited !== undefined)
  const draft: Draft = edited ?? workflow
  const { name, nodes, edges } = draft
  const selected = nodes.find(({ id }) => id === selectedId)
  const closeDialog = (): void => setDialog(undefined)

  function connect(edge: Edge): void {
    const connected = { ...draft, edges: withEdge(edges, edge) }
    const ordered = orderNodes(connected)
    if ('cycle' in ordered) notifyFailure(new Refusal('invalid', ordered.cycle))
    else setEdited(connected)
  }

  function putNode(node: DraftNode, when: Edge['when']): void {
    const link = dialog === 'add-after' && selected ? [{ from: selected.id, to: node.id, when }] : []
    setEdited({ ...withNode(draft, node), edges: [...edges, ...link] })
    select(node.id)
  }

  async function remove(): Promise<void> {
    const deleted = await confirm({
      title: `Delete ${workflow.name}?`,
      text: 'Its runs stay. Triggers that launch it will be refused.',
      confirmLabel: 'Delete workflow',
      danger: true,
      onConfirm: () => call('workflows.delete', { workflowId }),
    })
    if (deleted) await navigate({ to: '/workflows', ignoreBlocker: true })
  }

  const addButton = (
    <Button variant="default" leftSection={<IconPlus size={14} />} onClick={() => setDialog('add')}>
      Add node
    </Button>
  )
  const actions = (
    <>
      {nodes.length > 0 && addButton}
      <Button variant="default" onClick={() => setDialog('rename')}>
        Rename
      </Button>
      <Button variant="default" onClick={() => (edited ? setEdited(undefined) : void remove())}>
        {edited ? 'Discard changes' : 'Delete'}
      </Button>
      <Button
        variant={edited ? 'filled' : 'default'}
        title="Whoever saves a workflow becomes its owner"
        loading={save.isPending}
        onClick={() => save.mutate({ workflowId, name, nodes, edges })}
      >
        Save
      </Button>
      <Button
        leftSection={<IconPlayerPlay size={14} />}
        disabled={edited !== undefined || nodes.length === 0}
        onClick={() => setDialog('launch')}
      >
        Launch
      </Button>
    </>
  )
  const pane = selected && (
    <NodePane
      {...{ draft, node: selected }}
      onChange={setEdited}
      onConnect={connect}
      onOpen={setDialog}
      onClose={() => select(undefined)}
    />
  )
  return (
    <Page
      title={name}
      crumbs={[{ label: 'Workflows', to: '/workflows' }]}
      status={<span className="muted">{edited ? 'Not saved' : owner && `Owned by ${owner}`}</span>}
      actions={actions}
    >
      {nodes.length === 0 ? (
        <EmptyState icon={IconSitemap} title="No node yet" text="A node launches a job template or a bundle's action.">
          {addButton}
        </EmptyState>
      ) : (
        <WithDetail detail={pane}>
          <WorkflowCanvas draft={draft} selectedId={selectedId} onSelect={select} onConnect={connect} />
        </WithDetail>
      )}
      {(dialog === 'add' || dialog === 'add-after' || dialog === 'edit') && (
        <NodeDialog
          nodes={nodes}
          node={dialog === 'edit' ? selected : undefined}
          after={dialog === 'add-after' ? selected : undefined}
          onDone={putNode}
          onClose={closeDialog}
        />
      )}
      {dialog === 'rename' && (
        <NameDialog
          title="Rename the workflow"
          submitLabel="Rename"
          initial={name}
          onSubmit={(renamed) =>
            call('workflows.save', { workflowId, name: renamed, nodes, edges }).then(() => setEdited(undefined))
          }
          onClose={closeDialog}
        />
      )}
      {dialog === 'launch' && (
        <LaunchDialog title={name} request={{ kind: 'workflow', workflowId }} onClose={closeDialog} />
      )}
    </Page>
  )
}
