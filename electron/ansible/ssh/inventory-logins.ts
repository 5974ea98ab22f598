import { entriesOf, isMapping, kindOf, wrappedText, type Mapping, type Value } from '../../../shared/value.ts'

type Variable = [name: string, value: Value]

function membersOf(value: Value | undefined): Mapping[] {
  return isMapping(value)
    ? entriesOf(value)
        .map(([, member]) => member)
        .filter(isMapping)
    : []
}

/** The `ansible_*` variables of every group and host in a JSON inventory. */
export function connectionVariablesIn(groups: Value | undefined): Variable[] {
  return membersOf(groups).flatMap(({ vars, hosts, children }) => [
    ...[...(isMapping(vars) ? [vars] : []), ...membersOf(hosts)]
      .flatMap(entriesOf)
      .filter((entry): entry is Variable => typeof entry[0] === 'string' && entry[0].startsWith('ansible_')),
    ...connectionVariablesIn(children),
  ])
}

/** The login and become passwords that stand there in clear. */
export function passwordsAmong(variables: Variable[]): string[] {
  return variables.flatMap(([name, value]) => {
    if (!/_pass(?:word)?$/.test(name)) return []
    if (typeof value === 'string' || typeof value === 'number') return String(value)
    return kindOf(value) === 'unsafe' ? wrappedText(value as Mapping) : []
  })
}
