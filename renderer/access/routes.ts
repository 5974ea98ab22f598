import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: { '/settings/audit': async () => (await import('./audit-page.tsx')).AuditPage },
}
