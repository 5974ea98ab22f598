import { Anchor } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Licence } from '../../shared/contract/licences.ts'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { LicenceText } from './licence-text.tsx'

function show(bundleId: number, licence: Licence): Promise<boolean> {
  return confirm({
    title: `Licence of ${licence.displayName}`,
    text: <LicenceText licence={licence} />,
    confirmLabel: licence.accepted ? 'Keep accepted' : 'Accept',
    cancelLabel: 'Close',
    onConfirm: () => call('licences.accept', { bundleId, hashes: [licence.sha256] }),
  })
}

export function BundleLicences({ bundleId }: { bundleId: number }): ReactNode {
  return useApi('licences.list', { bundleId }).data?.map((licence) => (
    <div key={`${licence.type} ${licence.name}`}>
      <Anchor component="button" type="button" onClick={() => void show(bundleId, licence)}>
        Licence of {licence.displayName}
      </Anchor>{' '}
      <span className="muted">{licence.accepted ? 'accepted' : 'not accepted yet'}</span>
    </div>
  ))
}
