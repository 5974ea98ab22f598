import { Button, Group, Stack } from '@mantine/core'
import { IconPlayerPlay } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { Template } from '../../shared/contract/templates.ts'
import { fieldLabels } from '../../shared/template.ts'
import { call } from '../ui/api.ts'
import { CodeEditor } from '../ui/code-editor.tsx'
import { confirm } from '../ui/confirm.tsx'
import { DetailPane, Facts } from '../ui/detail-pane.tsx'
import { objectPath, runPath } from '../ui/paths.ts'
import { Ago } from '../ui/time.tsx'
import { TemplateDialog } from './template-dialog.tsx'
import { TemplateLaunchDialog } from './template-launch-dialog.tsx'

const PLAIN_FIELDS = ['limit', 'tags', 'skipTags', 'check', 'diff', 'verbosity', 'forks', 'timeoutSeconds'] as const

function confirmDelete({ id, name }: Template): Promise<boolean> {
  return confirm({
    title: `Delete ${name}?`,
    text: 'Its runs and their logs stay, but cannot be relaunched.',
    confirmLabel: 'Delete template',
    danger: true,
    onConfirm: () => call('templates.delete', { templateId: id }),
  })
}

function factsOf(template: Template): Record<string, ReactNode> {
  const { lastRun, instanceGroupRoutingVar: variable } = template
  const link = (to: string, text: ReactNode): ReactNode => (
    <Link to={to} className="link">
      {text}
    </Link>
  )
  const plain = PLAIN_FIELDS.map((field) => [
    fieldLabels[field],
    template[field] === true ? 'On' : template[field] || null,
  ])
  return {
    Folder: link(`/bundles/${template.bundleId}`, template.bundleName),
    Playbook: <span className="mono">{template.playbook}</span>,
    Cluster: link(objectPath({ id: template.clusterId, type: 'cluster' }), template.clusterName),
    ...Object.fromEntries(plain),
    'Routed by': variable ? <span className="mono">{variable}</span> : null,
    Slices: template.sliceCount > 1 ? template.sliceCount : null,
    'Instance groups': template.instanceGroups.join(', ') || null,
    'Asked at launch': template.asked.map((field) => fieldLabels[field]).join(', ') || null,
    'Last run': lastRun && link(runPath(lastRun.id), <Ago at={lastRun.createdAt} />),
  }
}

export function TemplateDetail({ template, onClose }: { template: Template; onClose: () => void }): ReactNode {
  const [dialog, setDialog] = useState<'launch' | 'edit'>()
  const closeDialog = (): void => setDialog(undefined)
  return (
    <DetailPane title={template.name} width={380} onClose={onClose}>
      <Stack gap="sm">
        {template.description && <div>{template.description}</div>}
        <Group gap="xs">
          <Button leftSection={<IconPlayerPlay size={14} />} onClick={() => setDialog('launch')}>
            Launch
          </Button>
          <Button variant="default" onClick={() => setDialog('edit')}>
            Edit
          </Button>
          <Button variant="default" onClick={() => void confirmDelete(template)}>
            Delete
          </Button>
        </Group>
        <Facts facts={factsOf(template)} />
        {template.variables && (
          <CodeEditor label="Variables" language="yaml" value={template.variables} maxHeight={320} />
        )}
      </Stack>
      {dialog === 'launch' && <TemplateLaunchDialog template={template} onClose={closeDialog} />}
      {dialog === 'edit' && <TemplateDialog initial={template} onClose={closeDialog} />}
    </DetailPane>
  )
}
