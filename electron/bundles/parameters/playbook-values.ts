import { flatten, pathIn, valueOf, type Field } from '../../../shared/form-fields.ts'
import { hasSwitch, isGroup, isSecret, type FormValues, type Parameter } from '../../../shared/parameters.ts'
import { entriesOf, isMapping, mappingOf, type Mapping, type Value } from '../../../shared/value.ts'
import { isVaultText } from './check-value.ts'
import { keepAsText } from './operator-text.ts'

/** How files and secrets reach the playbook. */
export interface Delivery {
  /** Returns the path of a file with this content. `name` is `key.` or `group.key`, the end of ADCM's file name. */
  file: (name: string, content: string, secret: boolean) => string
  /** Returns Ansible Vault text. */
  vault: (secret: string) => string
}

/** A form as a playbook sees it. */
export function toPlaybookValues(parameters: readonly Parameter[], form: FormValues, delivery: Delivery): Mapping {
  const values = flatten(parameters, form)
  const convertMembers = (members: readonly Parameter[], parent?: string): Mapping =>
    mappingOf(
      members.map((parameter) => [parameter.name, convert({ parameter, path: pathIn(parent, parameter.name) })]),
    )
  const convert = (field: Field): Value => {
    const { parameter, path } = field
    const own = valueOf(field, values)
    if (!isGroup(parameter)) return convertLeaf(field, own, delivery)
    const subs = parameter.subs ?? []
    if (parameter.type === 'group') return hasSwitch(parameter) && !own ? null : convertMembers(subs, path)
    const chosen = subs.find(({ name }) => name === own)
    return chosen ? mappingOf([...entriesOf(convertMembers([chosen], path)), ['_selection', chosen.name]]) : null
  }
  return convertMembers(parameters)
}

function convertLeaf(field: Field, subject: Value, delivery: Delivery): Value {
  const { parameter } = field
  const vaulted = (secret: Value): Value =>
    typeof secret === 'string' ? { __ansible_vault: isVaultText(secret) ? secret : delivery.vault(secret) } : secret
  switch (parameter.type) {
    case 'list':
      return keepAsText(parameter, subject ?? [])
    case 'map':
      return keepAsText(parameter, subject ?? {})
    case 'file':
    case 'secretfile':
      return typeof subject === 'string' ? deliverFile(field, subject, delivery) : null
    case 'password':
    case 'secrettext':
      return subject === '' ? '' : vaulted(subject)
    case 'secretmap':
      return isMapping(subject) ? mappingOf(entriesOf(subject).map(([key, item]) => [key, vaulted(item)])) : null
    default:
      return keepAsText(parameter, subject)
  }
}

function deliverFile({ path, parameter }: Field, content: string, delivery: Delivery): string {
  // OpenSSH refuses a key whose last line is not ended.
  const ending = path === 'ansible_ssh_private_key_file' && content.endsWith('-') ? '\n' : ''
  return delivery.file(
    path.includes('/') ? path.replaceAll('/', '.') : `${path}.`,
    content + ending,
    isSecret(parameter),
  )
}
