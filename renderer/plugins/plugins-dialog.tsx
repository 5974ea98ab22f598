import { SegmentedControl, Stack } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { pluginStage } from '../../shared/plugins.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { SourceNotice } from '../bundles/source-notice.tsx'
import { LaunchVaultFields } from '../inventory/vault-fields.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { useApi } from '../ui/api.ts'

const BOTH = 'Both stages'

/** Launches the tasks of a cluster's enabled plugins by themselves. */
export function PluginsDialog({ clusterId, onClose }: { clusterId: number; onClose: () => void }): ReactNode {
  const [stage, setStage] = useState(BOTH)
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const enabled = useApi('plugins.list', { clusterId }).data?.plugins.filter((plugin) => plugin.enabled) ?? []
  const hasInventory = useApi('objects.get', { objectId: clusterId }).data?.prototype === null
  const asksForVault = useApi('vaults.list', hasInventory ? { clusterId } : null).data?.some(({ asked }) => asked)
  return (
    <LaunchDialog
      title="Run plugins"
      request={{ kind: 'plugins', clusterId, stage: pluginStage.safeParse(stage).data, vaultPasswords }}
      notice={enabled.map(({ bundleId }) => (
        <SourceNotice key={bundleId} bundleId={bundleId} />
      ))}
      footer={
        <SegmentedControl aria-label="Stages" data={[BOTH, ...pluginStage.options]} value={stage} onChange={setStage} />
      }
      form={
        asksForVault
          ? (problems) => (
              <Stack gap="sm" p="sm">
                <LaunchVaultFields
                  clusterId={clusterId}
                  value={vaultPasswords}
                  onChange={setVaultPasswords}
                  problems={problems}
                />
              </Stack>
            )
          : undefined
      }
      onClose={onClose}
    />
  )
}
