import type { ReactNode } from 'react'
import { Page } from '../ui/page.tsx'
import { RunTable } from './run-table.tsx'

export function RunsPage(): ReactNode {
  return (
    <Page title="Runs">
      <RunTable />
    </Page>
  )
}
