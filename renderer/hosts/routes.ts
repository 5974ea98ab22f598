import { IconServer } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: { '/hosts': async () => (await import('./hosts-page.tsx')).HostsPage },
  sidebar: [{ label: 'Hosts', to: '/hosts', icon: IconServer, order: 20 }],
}
