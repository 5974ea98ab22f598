import { Button, Stack, Switch } from '@mantine/core'
import { IconPlayerPlay, IconPuzzle } from '@tabler/icons-react'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { PluginSummary } from '../../shared/contract/plugins.ts'
import { LoadButtons } from '../bundles/load-buttons.tsx'
import { ConfigPanel } from '../config/config-panel.tsx'
import { useApi, useCommand } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Notice, ProblemList } from '../ui/failure.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { objectPath } from '../ui/paths.ts'
import { PlatformDialog } from './platform-dialog.tsx'
import { PluginsDialog } from './plugins-dialog.tsx'
import classes from './plugins.module.css'

interface PluginProps {
  clusterId: number
  plugin: PluginSummary
}

function statusOf({ enabled, obstacles }: PluginSummary): string {
  return obstacles.length > 0 ? 'Cannot run' : enabled ? 'Enabled' : 'Disabled'
}

const columns: Column<PluginSummary>[] = [
  { header: 'Plugin', value: ({ title, name }) => title || name, width: '2fr' },
  { header: 'Version', value: ({ version }) => version, width: 80, mono: true },
  { header: 'Tasks', value: ({ taskCount }) => taskCount, width: 64 },
  { header: 'Status', value: statusOf, width: 96 },
]

function PluginPane({ clusterId, plugin }: PluginProps): ReactNode {
  const { bundleId, name, title, description, enabled, obstacles } = plugin
  const toggle = useCommand(enabled ? 'plugins.disable' : 'plugins.enable')
  return (
    <section className={`fill ${classes.pane}`} aria-label={title}>
      <Stack gap="xs" className={classes.summary}>
        <header>
          <div>
            <h2>{title}</h2>
            <div className="muted">{description}</div>
          </div>
          <Switch label="Enabled" checked={enabled} onChange={() => toggle.mutate({ clusterId, bundleId })} />
        </header>
        {obstacles.length > 0 && (
          <Notice tone="warning" title="It cannot run on this cluster as things are.">
            <ProblemList problems={obstacles} />
          </Notice>
        )}
      </Stack>
      {enabled ? (
        <ConfigPanel key={bundleId} objectId={clusterId} plugin={name} />
      ) : (
        <EmptyState
          icon={IconPuzzle}
          title="Not enabled on this cluster"
          text="Enable it to see its settings. Nothing reaches the hosts until you run it."
        />
      )}
    </section>
  )
}

export function PluginsTab({ clusterId }: { clusterId: number }): ReactNode {
  // In the address, so that turning to another plugin asks about unsaved settings.
  const { plugin: chosenId }: { plugin?: number } = useSearch({ strict: false })
  const navigate = useNavigate()
  const [dialog, setDialog] = useState<'platform' | 'run'>()
  const close = (): void => setDialog(undefined)

  async function choose({ bundleId }: PluginSummary): Promise<void> {
    await navigate({ to: objectPath({ id: clusterId, type: 'cluster' }, 'plugins'), search: { plugin: bundleId } })
  }

  return (
    <Loaded query={useApi('plugins.list', { clusterId })}>
      {({ platform, plugins }) => {
        const firstEnabled = plugins.find(({ enabled }) => enabled)
        const chosen = plugins.find(({ bundleId }) => bundleId === chosenId) ?? firstEnabled ?? plugins[0]
        if (!chosen) {
          const text = 'A Fuel plugin runs its tasks before and after a deployment. Load its folder, .fp file or RPM.'
          return (
            <EmptyState icon={IconPuzzle} title="No plugin is loaded" text={text}>
              <LoadButtons />
            </EmptyState>
          )
        }
        return (
          <div className={classes.split}>
            <div className="fill">
              <div className="toolbar">
                <Button variant="default" onClick={() => setDialog('platform')}>
                  Platform {platform.version}…
                </Button>
                <Button
                  ml="auto"
                  leftSection={<IconPlayerPlay size={14} />}
                  disabled={!firstEnabled}
                  onClick={() => setDialog('run')}
                >
                  Run plugins
                </Button>
              </div>
              <DataTable
                label="Plugins"
                rows={plugins}
                columns={columns}
                rowKey={({ bundleId }) => bundleId}
                activeKey={chosen.bundleId}
                onOpen={(plugin) => void choose(plugin)}
                toolbar={false}
                empty={null}
              />
            </div>
            <PluginPane clusterId={clusterId} plugin={chosen} />
            {dialog === 'platform' && <PlatformDialog clusterId={clusterId} platform={platform} onClose={close} />}
            {dialog === 'run' && <PluginsDialog clusterId={clusterId} onClose={close} />}
          </div>
        )
      }}
    </Loaded>
  )
}
