import { flatten, nest } from '../../../shared/form-fields.ts'
import type { FormDescription, FormValues, Parameter } from '../../../shared/parameters.ts'
import { describeForm } from '../../bundles/parameters/describe-form.ts'
import { editForm, type Form } from '../../bundles/parameters/edit-form.ts'
import type { ObjectRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { readConfigs } from './current.ts'
import { variantCandidates } from './variants.ts'

function launchForm(store: Store, owner: ObjectRow, parameters: readonly Parameter[]): Form {
  const config = readConfigs(store, [owner.id]).get(owner.id)?.values ?? new Map()
  return { parameters, stored: new Map(), candidates: variantCandidates(store, owner, config) }
}

export function describeLaunchForm(store: Store, owner: ObjectRow, parameters: readonly Parameter[]): FormDescription {
  return describeForm(launchForm(store, owner, parameters))
}

/** The whole form, with defaults for what was omitted, or a refusal that lists every problem by field. */
export function acceptLaunchForm(
  store: Store,
  owner: ObjectRow,
  parameters: readonly Parameter[],
  submitted: FormValues = { values: {}, active: {} },
): FormValues {
  return nest(parameters, editForm(launchForm(store, owner, parameters), flatten(parameters, submitted), 'all'))
}
