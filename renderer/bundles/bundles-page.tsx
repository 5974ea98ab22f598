import { IconPackage } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { BundleSummary } from '../../shared/contract/bundles.ts'
import { BuilderButton } from '../plugins/builder-button.tsx'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { WithDetail } from '../ui/detail-pane.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Page } from '../ui/page.tsx'
import { usePathParams } from '../ui/paths.ts'
import { BundleDetail } from './bundle-detail.tsx'
import { kindLabel } from './kinds.ts'
import { LoadButtons } from './load-buttons.tsx'

const columns: Column<BundleSummary>[] = [
  { header: 'Name', value: (bundle) => bundle.displayName, width: '2fr' },
  { header: 'Version', value: (bundle) => bundle.version, width: 100, mono: true },
  { header: 'Kind', value: kindLabel, width: 130 },
  { header: 'Source', value: (bundle) => bundle.source, width: '3fr', mono: true },
]

export function BundlesPage(): ReactNode {
  const { id } = usePathParams()
  const navigate = useNavigate()
  const { data: bundles, error } = useApi('bundles.list', {})
  const chosen = bundles?.find((bundle) => bundle.id === id)
  return (
    <Page
      title="Bundles"
      actions={
        <>
          <BuilderButton />
          {Boolean(bundles?.length) && <LoadButtons />}
        </>
      }
    >
      <WithDetail
        detail={
          chosen && <BundleDetail key={chosen.id} bundle={chosen} onClose={() => void navigate({ to: '/bundles' })} />
        }
      >
        <DataTable
          label="Bundles"
          rows={bundles}
          error={error}
          columns={columns}
          rowKey={(bundle) => bundle.id}
          rowLink={(bundle) => `/bundles/${bundle.id}`}
          activeKey={chosen?.id}
          empty={
            <EmptyState
              icon={IconPackage}
              title="No bundle is loaded"
              text="A bundle says what a cluster is made of and how to deploy it. Choose its folder or archive, or drop it on this window."
            >
              <LoadButtons />
            </EmptyState>
          }
        />
      </WithDetail>
    </Page>
  )
}
