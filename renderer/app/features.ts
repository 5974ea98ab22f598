import type { Feature } from '../ui/feature.ts'

export const features: Feature[] = Object.values(
  import.meta.glob<Feature>('../*/routes.{ts,tsx}', { eager: true, import: 'feature' }),
)
