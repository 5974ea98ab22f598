import { Button, Stack } from '@mantine/core'
import { IconArrowUpCircle } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { RestorePointSummary, UpgradeSummary } from '../../shared/contract/upgrades.ts'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Notice } from '../ui/failure.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { PageBody, Section } from '../ui/page.tsx'
import { Ago } from '../ui/time.tsx'
import { UpgradeDialog } from './upgrade-dialog.tsx'

function Offer({ objectId, upgrade }: { objectId: number; upgrade: UpgradeSummary }): ReactNode {
  const [open, setOpen] = useState(false)
  const { displayName, description, version, edition, scripted, obstacles } = upgrade
  const way = scripted ? "with the new bundle's scripts" : 'without touching any host'
  return (
    <Section
      title={displayName}
      description={`To version ${version} (${edition}), ${way}`}
      actions={<Button onClick={() => setOpen(true)}>Preview the upgrade</Button>}
    >
      <Stack gap="xs">
        {description && <div>{description}</div>}
        {obstacles.map((reason) => (
          <Notice key={reason} tone="warning" title={reason} />
        ))}
      </Stack>
      {open && <UpgradeDialog objectId={objectId} upgrade={upgrade} onClose={() => setOpen(false)} />}
    </Section>
  )
}

function RestorePoint({ object, point }: { object: ObjectDetail; point: RestorePointSummary }): ReactNode {
  const forget = (): Promise<boolean> =>
    confirm({
      title: `Forget the restore point of ${object.name}?`,
      text: `It can then no longer be reverted to version ${point.version}, and playbooks see no before_upgrade values.`,
      confirmLabel: 'Forget',
      danger: true,
      onConfirm: () => call('upgrades.forget', { objectId: object.id }),
    })
  return (
    <Section
      title="Restore point"
      description={
        <>
          Version {point.version} ({point.edition}), saved <Ago at={point.createdAt} />
        </>
      }
      actions={
        <Button variant="default" onClick={() => void forget()}>
          Forget…
        </Button>
      }
    >
      It holds the states, configuration and mapping from before the last upgrade. If the bundle has an action that
      reverts, it is under Run action. The old bundle cannot be deleted while this is kept.
    </Section>
  )
}

export function UpgradesTab({ object }: { object: ObjectDetail }): ReactNode {
  const nothing = (
    <EmptyState
      icon={IconArrowUpCircle}
      title="No upgrade on offer"
      text={`Load a newer bundle of the same name that upgrades from version ${object.prototype!.version}.`}
    >
      <Button variant="default" component={Link} to="/bundles">
        Go to Bundles
      </Button>
    </EmptyState>
  )
  return (
    <Loaded query={useApi('upgrades.list', { objectId: object.id })}>
      {({ upgrades, restorePoint }) =>
        upgrades.length === 0 && !restorePoint ? (
          nothing
        ) : (
          <PageBody>
            {restorePoint && <RestorePoint object={object} point={restorePoint} />}
            {upgrades.map((upgrade) => (
              <Offer key={`${upgrade.bundleId} ${upgrade.index}`} objectId={object.id} upgrade={upgrade} />
            ))}
          </PageBody>
        )
      }
    </Loaded>
  )
}
