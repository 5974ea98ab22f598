import { IconTemplate } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: { '/templates/{-$id}': async () => (await import('./templates-page.tsx')).TemplatesPage },
  sidebar: [{ label: 'Templates', to: '/templates', icon: IconTemplate, order: 35 }],
}
