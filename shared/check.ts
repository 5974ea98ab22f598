import type { Plan, Step } from './plan.ts'
import { counted } from './words.ts'

export const CHECK_WARNING = 'This is a check, but tasks marked check_mode: false really run.'

export function canBeChecked({ type, hasNoCheckMode }: Step): boolean {
  return type !== 'reboot' && type !== 'python' && !hasNoCheckMode
}

/** The title carries the label to every list, notification and audit entry. */
export function checkOf(plan: Plan): Plan {
  const unchecked = plan.steps.filter((step) => !canBeChecked(step)).length
  const leftOut = unchecked > 0 ? ` ${counted(unchecked, 'step')} cannot be checked, and will not run.` : ''
  return {
    ...plan,
    check: true,
    title: `Check: ${plan.title}`,
    warnings: [CHECK_WARNING + leftOut, ...plan.warnings],
  }
}
