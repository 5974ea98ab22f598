import { IconTopologyStar3 } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: { '/topology': async () => (await import('./topology-page.tsx')).TopologyPage },
  sidebar: [{ label: 'Topology', to: '/topology', icon: IconTopologyStar3, order: 25 }],
}
