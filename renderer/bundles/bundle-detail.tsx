import { Button, Group, Stack } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { BundleSummary } from '../../shared/contract/bundles.ts'
import type { Output } from '../../shared/contract/index.ts'
import { counted, listed } from '../../shared/words.ts'
import { CreateClusterDialog } from '../clusters/create-cluster-dialog.tsx'
import { BundleLicences } from '../licences/bundle-licences.tsx'
import { CreateProviderDialog } from '../providers/create-provider-dialog.tsx'
import { FolderContents } from '../templates/folder-contents.tsx'
import { CreateTdpDialog } from '../tdp/create-dialog.tsx'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { DetailPane, Facts } from '../ui/detail-pane.tsx'
import { Notice, ProblemList } from '../ui/failure.tsx'
import { objectPath } from '../ui/paths.ts'
import { kindLabel } from './kinds.ts'
import { chooseBundle, startLoading } from './loading.ts'
import { SourceNotice } from './source-notice.tsx'

function Prototypes({ prototypes }: Pick<Output<'bundles.get'>, 'prototypes'>): ReactNode {
  return prototypes.map(({ type, key, displayName, parameterCount, actions }) => (
    <div key={`${type} ${key}`} style={{ paddingLeft: type === 'component' ? 16 : 0 }}>
      {displayName}{' '}
      <span className="muted">{parameterCount > 0 ? `${type}, ${counted(parameterCount, 'parameter')}` : type}</span>
      {actions.length > 0 && <div className="muted">Actions: {listed(actions)}</div>}
    </div>
  ))
}

function confirmDelete({ id, displayName, version }: BundleSummary): Promise<boolean> {
  return confirm({
    title: `Delete ${`${displayName} ${version}`.trim()}?`,
    text: 'Only the loaded copy goes. The folder or archive that it came from is left alone.',
    confirmLabel: 'Delete bundle',
    danger: true,
    onConfirm: () => call('bundles.delete', { bundleId: id }),
  })
}

export function BundleDetail({ bundle, onClose }: { bundle: BundleSummary; onClose: () => void }): ReactNode {
  const { data } = useApi('bundles.get', { bundleId: bundle.id })
  const [creating, setCreating] = useState(false)
  const CreateDialog =
    bundle.kind === 'tdp' ? CreateTdpDialog : bundle.creates === 'provider' ? CreateProviderDialog : CreateClusterDialog
  const users = data?.usedBy.map((user) => (
    <div key={user.id}>
      <Link to={objectPath(user)} className="link">
        {user.name}
      </Link>
    </div>
  ))
  return (
    <DetailPane title={bundle.displayName} width={400} onClose={onClose}>
      <Stack gap="sm">
        {bundle.description && <div>{bundle.description}</div>}
        <Group gap="xs">
          {(bundle.creates !== null || bundle.kind === 'tdp') && (
            <Button onClick={() => setCreating(true)}>Create a {bundle.creates ?? 'cluster'}</Button>
          )}
          <Button variant="default" onClick={() => startLoading({ bundleId: bundle.id })}>
            Reload from folder
          </Button>
          <Button variant="default" onClick={() => void confirmDelete(bundle)}>
            Delete
          </Button>
        </Group>
        <SourceNotice bundleId={bundle.id} />
        {bundle.warnings.length > 0 && (
          <Notice tone="warning" title={counted(bundle.warnings.length, 'warning')}>
            <ProblemList problems={bundle.warnings} />
          </Notice>
        )}
        <Facts
          facts={{
            Kind: kindLabel(bundle),
            Name: bundle.name,
            Version: bundle.version || null,
            Edition: bundle.edition || null,
            Source: (
              <>
                <div className="mono">{bundle.source}</div>
                <Button variant="subtle" px={0} onClick={() => void chooseBundle('folder', bundle.id)}>
                  Reload from another folder…
                </Button>
              </>
            ),
            Loaded: new Date(bundle.loadedAt).toLocaleString(),
            'Used by': users?.length ? users : null,
          }}
        />
        <BundleLicences bundleId={bundle.id} />
        {data && <Prototypes prototypes={data.prototypes} />}
        {bundle.kind === 'playbooks' && <FolderContents bundleId={bundle.id} source={bundle.source} />}
      </Stack>
      {creating && <CreateDialog bundleId={bundle.id} onClose={() => setCreating(false)} />}
    </DetailPane>
  )
}
