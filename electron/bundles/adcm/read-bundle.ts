import type { ObjectType } from '../../../shared/model.ts'
import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import { keyText } from '../../../shared/value.ts'
import type { BundleFolder } from '../loader.ts'
import { readContractVersion } from './grammar/contracts.ts'
import { isDefinitionFile, readDefinitionFile } from './grammar/definition-files.ts'
import type { Field } from './grammar/field.ts'
import type { ServiceIndex } from './grammar/owner.ts'
import { checkRequirementCycles } from './grammar/placement.ts'
import { readPrototype, type BundleContext } from './grammar/prototypes.ts'
import { Reading } from './grammar/reading.ts'
import type { AdcmBundle, Prototype } from './model.ts'
import { ADCM_VERSION, needsNewerAdcm } from './versions.ts'

const REFUSED = 'The bundle is not valid.'
const CONTENTS = 'A bundle holds one cluster with any services, or one provider with one host.'

interface Definition {
  type: ObjectType
  field: Field
}

function isRoot({ type }: Definition): boolean {
  return type === 'cluster' || type === 'provider'
}

/** A bundle for a newer ADCM may use a newer grammar, so nothing else about it is worth listing. */
function refuseIfTooNew(fields: Field[]): void {
  const problems = fields.flatMap((definition) => {
    const field = definition.get('adcm_min_version')
    const version = field.version()
    if (version === undefined || !needsNewerAdcm(version)) return []
    return field.problem(
      `The bundle needs ADCM ${version} or later, and Windlass reads bundles as ADCM ${ADCM_VERSION} does.`,
      'Use an earlier release of the bundle, or lower "adcm_min_version".',
    )
  })
  refuseIfAny(problems, REFUSED)
}

function checkContents(definitions: Definition[]): void {
  const root = definitions.find(isRoot)
  if (!root) return definitions[0]?.field.report('The bundle defines no cluster and no provider.', CONTENTS)
  const host = root.type === 'provider' ? definitions.find(({ type }) => type === 'host') : undefined
  if (root.type === 'provider' && !host) root.field.report('The provider has no host definition.', CONTENTS)
  for (const definition of definitions) {
    const { type, field } = definition
    if (definition === root || definition === host || (type === 'service' && root.type === 'cluster')) continue
    const taken = type === 'host' && host ? host : root
    const message = `The bundle already defines a ${taken.type}, in ${taken.field.source.file}.`
    field.get('type').report(`A ${type} cannot be defined here. ${message}`, CONTENTS)
  }
}

function indexServices(definitions: Definition[]): ServiceIndex {
  const componentsOf = (field: Field): string[] =>
    field
      .get('components')
      .entries()
      .map(({ key }) => keyText(key))
  const services = definitions.filter(({ type }) => type === 'service')
  return new Map(services.map(({ field }) => [field.get('name').text() ?? '', componentsOf(field)]))
}

function readPrototypes(definitions: Definition[], bundle: BundleContext): Map<Prototype, Field> {
  const prototypes = new Map<Prototype, Field>()
  let root: Prototype | undefined
  for (const definition of definitions) {
    const { type, field } = definition
    const prototype = readPrototype(field, type, bundle, isRoot(definition) ? undefined : root)
    prototypes.set(prototype, field)
    if (isRoot(definition)) root ??= prototype
    for (const entry of type === 'service' ? field.get('components').entries() : []) {
      prototypes.set(readPrototype(entry, 'component', bundle, prototype), entry)
    }
  }
  return prototypes
}

function checkUniqueNames(prototypes: ReadonlyMap<Prototype, Field>): void {
  const files = new Map<string, string>()
  const displayNames = new Set<string>()
  for (const [{ type, key, service, displayName }, field] of prototypes) {
    if (type !== 'service' && type !== 'component') continue
    const earlier = files.get(`${type} ${key}`)
    const shownAs = JSON.stringify([service, displayName])
    if (earlier) {
      field
        .get('name')
        .report(`The ${type} "${key}" is already defined, in ${earlier}.`, 'Rename or remove one of them.')
    } else if (type === 'component' && displayNames.has(shownAs)) {
      const message = `Another component of "${service}" has the display name "${displayName}".`
      field.get('display_name').report(message, 'Give each component a display name of its own.')
    }
    files.set(`${type} ${key}`, field.source.file)
    displayNames.add(shownAs)
  }
}

/** Reads an unpacked bundle. A `Refusal` lists every problem with its file, line and remedy. Runs no code of it. */
export function readAdcmBundle(folder: Pick<BundleFolder, 'root' | 'files'>): AdcmBundle {
  const reading = new Reading(folder.root)
  const files = folder.files.filter(isDefinitionFile).map((file) => readDefinitionFile(reading, file))
  const fields = files.flatMap((file) => file ?? [])
  refuseIfTooNew(fields)

  const definitions = fields
    .flatMap((field): Definition[] => {
      const type = field.need('type').oneOf(['cluster', 'service', 'provider', 'host'])
      return type ? [{ type, field }] : []
    })
    .sort((left, right) => Number(isRoot(right)) - Number(isRoot(left)))
  const isWhole = !files.includes(undefined) && definitions.length === fields.length
  if (isWhole) checkContents(definitions)

  const rootField = definitions.find(isRoot)?.field
  const contractVersion = rootField
    ? readContractVersion(rootField.get('contract_version'))
    : isWhole
      ? '1.0'
      : undefined
  const services = isWhole ? indexServices(definitions) : undefined
  const prototypes = contractVersion
    ? readPrototypes(definitions, { contractVersion, services })
    : new Map<Prototype, Field>()
  checkUniqueNames(prototypes)
  checkRequirementCycles(prototypes)
  reading.refuseIfAny(REFUSED)

  const [first] = prototypes.keys()
  if (!first) {
    throw new Refusal('invalid', REFUSED, [
      { message: 'No config.yaml or config.yml defines anything.', remedy: CONTENTS },
    ])
  }
  const { name, displayName, description, version, edition } = first
  return {
    name,
    displayName,
    description,
    version,
    edition,
    contractVersion: first.contractVersion,
    prototypes: [...prototypes.keys()],
  }
}
