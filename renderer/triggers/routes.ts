import { IconAlarm } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: { '/triggers/{-$id}': async () => (await import('./triggers-page.tsx')).TriggersPage },
  sidebar: [{ label: 'Triggers', to: '/triggers', icon: IconAlarm, order: 39 }],
}
