import { IconPlayerPlay } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: {
    '/runs': async () => (await import('./runs-page.tsx')).RunsPage,
    '/runs/$id': async () => (await import('./run-page.tsx')).RunPage,
  },
  sidebar: [{ label: 'Runs', to: '/runs', icon: IconPlayerPlay, order: 50 }],
}
