import { Button } from '@mantine/core'
import { IconPlus, IconTemplate } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { Template } from '../../shared/contract/templates.ts'
import { counted } from '../../shared/words.ts'
import { LoadButtons } from '../bundles/load-buttons.tsx'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { WithDetail } from '../ui/detail-pane.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Page } from '../ui/page.tsx'
import { usePathParams } from '../ui/paths.ts'
import { Status } from '../ui/status.tsx'
import { TemplateDetail } from './template-detail.tsx'
import { TemplateDialog } from './template-dialog.tsx'

function jobsOf({ instanceGroupRoutingVar: variable, sliceCount }: Template): string {
  return variable ? `Routed by ${variable}` : sliceCount > 1 ? counted(sliceCount, 'slice') : 'One job'
}

const columns: Column<Template>[] = [
  { header: 'Name', value: ({ name }) => name, width: '2fr' },
  { header: 'Playbook', value: ({ bundleName, playbook }) => `${bundleName}/${playbook}`, width: '2fr', mono: true },
  { header: 'Cluster', value: ({ clusterName }) => clusterName },
  { header: 'Jobs', value: jobsOf, width: '2fr' },
  {
    header: 'Last run',
    value: ({ lastRun }) => lastRun?.status,
    cell: ({ lastRun }) => lastRun && <Status status={lastRun.status} />,
    width: 120,
  },
]

export function TemplatesPage(): ReactNode {
  const { id } = usePathParams()
  const navigate = useNavigate()
  const [creating, setCreating] = useState(false)
  const { data: templates, error } = useApi('templates.list', {})
  const hasPlaybooks = useApi('bundles.list', {}).data?.some(({ kind }) => kind === 'playbooks')
  const chosen = templates?.find((template) => template.id === id)
  const create = (
    <Button leftSection={<IconPlus size={14} />} onClick={() => setCreating(true)}>
      New template
    </Button>
  )
  return (
    <Page title="Templates" actions={templates?.length ? create : undefined}>
      <WithDetail
        detail={
          chosen && (
            <TemplateDetail key={chosen.id} template={chosen} onClose={() => void navigate({ to: '/templates' })} />
          )
        }
      >
        <DataTable
          label="Templates"
          rows={templates}
          error={error}
          columns={columns}
          rowKey={(template) => template.id}
          rowLink={(template) => `/templates/${template.id}`}
          activeKey={chosen?.id}
          empty={
            <EmptyState
              icon={IconTemplate}
              title="No job template yet"
              text={`A template runs a playbook on a cluster, with saved options.${hasPlaybooks ? '' : ' First load the folder of an Ansible project.'}`}
            >
              {hasPlaybooks ? create : <LoadButtons />}
            </EmptyState>
          }
        />
      </WithDetail>
      {creating && <TemplateDialog initial={{}} onClose={() => setCreating(false)} />}
    </Page>
  )
}
