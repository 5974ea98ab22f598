import type { BundleSummary } from '../../shared/contract/bundles.ts'

export function kindLabel({ kind, creates }: BundleSummary): string {
  return { adcm: `ADCM ${creates}`, tdp: 'TDP collection', fuel: 'Fuel plugin', playbooks: 'Playbooks' }[kind]
}
