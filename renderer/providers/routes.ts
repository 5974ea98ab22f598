import { IconCloud } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: { '/providers': async () => (await import('./providers-page.tsx')).ProvidersPage },
  sidebar: [{ label: 'Providers', to: '/providers', icon: IconCloud, order: 22 }],
}
