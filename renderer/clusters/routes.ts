import { IconStack2 } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'
import { ClusterLinks } from './cluster-links.tsx'

const objectPage: Feature['pages'][string] = async () => (await import('./object-page.tsx')).ObjectPage

export const feature: Feature = {
  pages: {
    '/clusters': async () => (await import('./clusters-page.tsx')).ClustersPage,
    '/clusters/$id/{-$tab}': objectPage,
    '/objects/$id/{-$tab}': objectPage,
  },
  sidebar: [{ label: 'Clusters', to: '/clusters', icon: IconStack2, order: 10, Below: ClusterLinks }],
}
