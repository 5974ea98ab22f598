import { Button, Checkbox, CloseButton, Group, Select, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Edge } from '../../shared/plan.ts'
import { withoutEdge, withoutNode } from '../../shared/workflow.ts'
import { DetailPane } from '../ui/detail-pane.tsx'
import { withNode, type Draft, type DraftNode } from './draft.ts'
import { EdgeKindSelect } from './edge-kind-select.tsx'

interface NodePaneProps {
  draft: Draft
  node: DraftNode
  onChange: (draft: Draft) => void
  onConnect: (edge: Edge) => void
  onOpen: (dialog: 'edit' | 'add-after') => void
  onClose: () => void
}

/** All that the mouse can do on the graph, as ordinary controls. */
export function NodePane({ draft, node, onChange, onConnect, onOpen, onClose }: NodePaneProps): ReactNode {
  const names = new Map(draft.nodes.map(({ id, name }) => [id, name]))
  const edgesIn = draft.edges.filter(({ to }) => to === node.id)
  const others = draft.nodes.filter(({ id }) => id !== node.id && !edgesIn.some(({ from }) => from === id))
  return (
    <DetailPane title={node.name} onClose={onClose}>
      <Stack gap="sm">
        <div>{node.runs}</div>
        <Group gap="xs">
          <Button variant="default" onClick={() => onOpen('add-after')}>
            Add next node
          </Button>
          <Button variant="default" onClick={() => onOpen('edit')}>
            Change
          </Button>
          <Button variant="default" onClick={() => onChange({ ...draft, ...withoutNode(draft, node.id) })}>
            Remove
          </Button>
        </Group>
        <strong>Follows</strong>
        {edgesIn.length === 0 && <div className="muted">Nothing: it starts with the workflow.</div>}
        {edgesIn.map((edge) => (
          <Group key={edge.from} gap="xs" wrap="nowrap">
            <span className="truncate" style={{ flex: 1 }}>
              {names.get(edge.from)}
            </span>
            <EdgeKindSelect
              aria-label={`Edge from ${names.get(edge.from)}`}
              w={124}
              value={edge.when}
              onChange={(when) => onConnect({ ...edge, when })}
            />
            <CloseButton
              aria-label={`Remove the edge from ${names.get(edge.from)}`}
              onClick={() => onChange({ ...draft, edges: withoutEdge(draft.edges, edge) })}
            />
          </Group>
        ))}
        {others.length > 0 && (
          <Select
            aria-label="Add a node to follow"
            placeholder="Add a node to follow"
            data={others.map(({ id, name }) => ({ value: id, label: name }))}
            value={null}
            onChange={(from) => from && onConnect({ from, to: node.id, when: 'success' })}
          />
        )}
        {edgesIn.length > 1 && (
          <Checkbox
            label="Every edge must hold"
            description="Otherwise one is enough. Either way it waits for all these nodes."
            checked={node.needs === 'all'}
            onChange={({ target }) => onChange(withNode(draft, { ...node, needs: target.checked ? 'all' : 'any' }))}
          />
        )}
      </Stack>
    </DetailPane>
  )
}
