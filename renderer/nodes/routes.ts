import { IconRouter } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: {
    '/nodes': async () => (await import('./nodes-page.tsx')).NodesPage,
    '/nodes/groups': async () => (await import('./groups-page.tsx')).GroupsPage,
  },
  sidebar: [{ label: 'Execution nodes', to: '/nodes', icon: IconRouter, order: 70 }],
}
