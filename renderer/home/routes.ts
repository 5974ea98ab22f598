import { IconHome } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: { '/': async () => (await import('./home-page.tsx')).HomePage },
  sidebar: [{ label: 'Home', to: '/', icon: IconHome, order: 0 }],
}
