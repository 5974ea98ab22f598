import { IconSettings } from '@tabler/icons-react'
import type { Feature } from '../ui/feature.ts'
import { MissingAnsibleLink } from './missing-ansible.tsx'

export const feature: Feature = {
  pages: { '/settings': async () => (await import('./settings-page.tsx')).SettingsPage },
  sidebar: [{ label: 'Settings', to: '/settings', icon: IconSettings, order: 90, Below: MissingAnsibleLink }],
}
