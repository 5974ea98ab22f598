import { IconPackage } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'
import { DropTarget } from './drop-target.tsx'

export const feature: Feature = {
  pages: { '/bundles/{-$id}': async () => (await import('./bundles-page.tsx')).BundlesPage },
  sidebar: [{ label: 'Bundles', to: '/bundles', icon: IconPackage, order: 30 }],
  Overlay: DropTarget,
}
