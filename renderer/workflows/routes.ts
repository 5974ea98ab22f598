import { IconSitemap } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: {
    '/workflows': async () => (await import('./workflows-page.tsx')).WorkflowsPage,
    '/workflows/$id': async () => (await import('./workflow-page.tsx')).WorkflowPage,
  },
  sidebar: [{ label: 'Workflows', to: '/workflows', icon: IconSitemap, order: 37 }],
}
