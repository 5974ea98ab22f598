import type { Feature } from '../ui/feature.ts'

export const feature: Feature = {
  pages: { '/host-groups/$id/{-$tab}': async () => (await import('./group-page.tsx')).GroupPage },
}
