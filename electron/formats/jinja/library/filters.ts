import { fail, unsupported } from '../fault.ts'
import { missing, ownAttribute } from '../python/lookup.ts'
import { type Builtin, builtinNamed, type Builtins, takes } from '../python/signature.ts'
import { Text } from '../python/text.ts'
import { asText, type Call, isTrue, iterate, Lazy, type PyValue, Undefined } from '../python/values.ts'
import { NUMBER_FILTERS } from './number-filters.ts'
import { following, SEQUENCE_FILTERS } from './sequence-filters.ts'
import { testNamed } from './tests.ts'
import { TEXT_FILTERS } from './text-filters.ts'

const UNSUPPORTED_FILTERS = ['filesizeformat', 'pprint', 'random', 'striptags', 'urlize', 'wordwrap', 'xmlattr']

function* mapped(subject: PyValue, call: Call): Generator<PyValue> {
  if (!isTrue(subject)) return
  const [name, ...positional] = call.positional
  const convert =
    name === undefined
      ? takes('attribute default?', (element, path, fallback) => following(path, fallback)(element))
      : filterNamed(asText(name).text)
  for (const element of iterate(subject)) yield convert(element, { positional, named: call.named })
}

function* selected(subject: PyValue, path: PyValue, call: Call, wanted: boolean): Generator<PyValue> {
  if (!isTrue(subject)) return
  const [name, ...positional] = call.positional
  const test: Builtin = name === undefined ? (element) => element : testNamed(asText(name).text)
  const follow = following(path)
  for (const element of iterate(subject)) {
    if (isTrue(test(follow(element), { positional, named: call.named })) === wanted) yield element
  }
}

function byAttribute(wanted: boolean): Builtin {
  return (subject, { positional: [path, ...positional], named }) =>
    new Lazy(selected(subject, path ?? fail('The name of the attribute is missing.'), { positional, named }, wanted))
}

const withDefault = takes('default_value? boolean?', (subject, fallback = Text.of(''), ifFalse = false) =>
  subject instanceof Undefined || (isTrue(ifFalse) && !isTrue(subject)) ? fallback : subject,
)

const FILTERS: Builtins = {
  ...NUMBER_FILTERS,
  ...SEQUENCE_FILTERS,
  ...TEXT_FILTERS,
  ...Object.fromEntries(UNSUPPORTED_FILTERS.map((name) => [name, () => unsupported(`the ${name} filter`)])),
  default: withDefault,
  d: withDefault,
  attr: takes('name', (subject, name) => {
    const found = ownAttribute(subject, asText(name).text)
    return found === undefined ? missing(subject, name) : found
  }),
  map: (subject, call) => new Lazy(mapped(subject, call)),
  select: (subject, call) => new Lazy(selected(subject, null, call, true)),
  reject: (subject, call) => new Lazy(selected(subject, null, call, false)),
  selectattr: byAttribute(true),
  rejectattr: byAttribute(false),
}

export function filterNamed(name: string): Builtin {
  return (
    builtinNamed(FILTERS, name) ?? fail(`Jinja2 has no filter "${name}", and Ansible's filters are not available here.`)
  )
}
