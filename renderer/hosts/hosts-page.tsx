import type { ReactNode } from 'react'
import { Page } from '../ui/page.tsx'
import { HostTable } from './host-table.tsx'

export function HostsPage(): ReactNode {
  return (
    <Page title="Hosts">
      <HostTable />
    </Page>
  )
}
