import { IconAnchor } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { EmptyState } from '../ui/empty-state.tsx'
import { Page } from '../ui/page.tsx'

export function HomePage(): ReactNode {
  return (
    <Page title="Home">
      <EmptyState icon={IconAnchor} title="Welcome to Windlass" />
    </Page>
  )
}
