import { Button, Group, Stack } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import { ImportDialog } from '../inventory/import-dialog.tsx'
import { useApi } from '../ui/api.ts'
import { Section } from '../ui/page.tsx'
import { TemplateDialog } from './template-dialog.tsx'

function Offer({ path, verb, onClick }: { path: string; verb: string; onClick: () => void }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap" justify="space-between">
      <span className="mono truncate" title={path}>
        {path}
      </span>
      <Button variant="subtle" size="compact-xs" flex="none" aria-label={`${verb}: ${path}`} onClick={onClick}>
        {verb}
      </Button>
    </Group>
  )
}

/** The playbooks and inventories of a playbook folder, each with its next step, and the templates made from it. */
export function FolderContents({ bundleId, source }: { bundleId: number; source: string }): ReactNode {
  const { playbooks = [], inventories = [] } = useApi('playbooks.list', { bundleId }).data ?? {}
  const templates = useApi('templates.list', {}).data?.filter((template) => template.bundleId === bundleId) ?? []
  const [playbook, setPlaybook] = useState<string>()
  const [inventory, setInventory] = useState<string>()
  return (
    <Stack gap="sm">
      {inventories.length > 0 && (
        <Section title="Inventories">
          <div>
            {inventories.map((path) => (
              <Offer key={path} path={path.slice(source.length + 1)} verb="Import" onClick={() => setInventory(path)} />
            ))}
          </div>
        </Section>
      )}
      {templates.length > 0 && (
        <Section title="Templates">
          {templates.map(({ id, name }) => (
            <Link key={id} to={`/templates/${id}`} className="link">
              {name}
            </Link>
          ))}
        </Section>
      )}
      <Section title="Playbooks">
        <div>
          {playbooks.map(({ path }) => (
            <Offer key={path} path={path} verb="New template" onClick={() => setPlaybook(path)} />
          ))}
        </div>
      </Section>
      {playbook && <TemplateDialog initial={{ bundleId, playbook }} onClose={() => setPlaybook(undefined)} />}
      {inventory && <ImportDialog source={inventory} onClose={() => setInventory(undefined)} />}
    </Stack>
  )
}
