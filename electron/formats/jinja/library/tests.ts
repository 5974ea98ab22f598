import { fail } from '../fault.ts'
import { operate } from '../python/arithmetic.ts'
import { COMPARISONS, equal } from '../python/comparison.ts'
import { str } from '../python/printing.ts'
import { type Builtin, builtinNamed, type Builtins, callWith, takes } from '../python/signature.ts'
import { STRING_METHODS } from '../python/string-methods.ts'
import { Text } from '../python/text.ts'
import { Instance, isNumber, type PyValue, typeOf, Undefined } from '../python/values.ts'

const SEQUENCE_TYPES = ['str', 'list', 'tuple', 'range', 'dict', 'Undefined']
const COMPARISON_NAMES = {
  '==': ['eq', 'equalto'],
  '!=': ['ne'],
  '<': ['lt', 'lessthan'],
  '<=': ['le'],
  '>': ['gt', 'greaterthan'],
  '>=': ['ge'],
  in: [],
}

function isOneOf(...types: string[]): Builtin {
  return takes('', (subject) => types.includes(typeOf(subject)))
}

function isSame(subject: PyValue, other: PyValue): boolean {
  const hasIdentity = (value: PyValue): boolean => !['int', 'float', 'str', 'tuple'].includes(typeOf(value))
  if (hasIdentity(subject) || hasIdentity(other) || !equal(subject, other)) return subject === other
  fail('Whether equal numbers, strings or tuples are the same object is up to Python. Use "==".')
}

const comparisonTests = Object.entries(COMPARISON_NAMES).flatMap(([operator, names]) =>
  [operator, ...names].map((name): [string, Builtin] => [name, takes('other', COMPARISONS[operator]!)]),
)

const TESTS: Builtins = {
  ...Object.fromEntries(comparisonTests),
  defined: takes('', (subject) => !(subject instanceof Undefined)),
  undefined: isOneOf('Undefined'),
  none: isOneOf('None'),
  boolean: isOneOf('bool'),
  integer: isOneOf('int'),
  float: isOneOf('float'),
  number: takes('', isNumber),
  string: isOneOf('str'),
  mapping: isOneOf('dict'),
  sequence: isOneOf(...SEQUENCE_TYPES),
  iterable: isOneOf(...SEQUENCE_TYPES, 'dict_keys', 'dict_values', 'dict_items', 'generator', 'loop'),
  callable: takes('', (subject) => subject instanceof Undefined || (subject instanceof Instance && !!subject.call)),
  escaped: takes('', (subject) => subject instanceof Text && subject.markup),
  true: takes('', (subject) => subject === true),
  false: takes('', (subject) => subject === false),
  sameas: takes('other', isSame),
  odd: takes('', (subject) => equal(operate('%', subject, 2n), 1n)),
  even: takes('', (subject) => equal(operate('%', subject, 2n), 0n)),
  divisibleby: takes('num', (subject, divisor) => equal(operate('%', subject, divisor), 0n)),
  lower: takes('', (subject) => STRING_METHODS.islower!(str(subject), callWith())),
  upper: takes('', (subject) => STRING_METHODS.isupper!(str(subject), callWith())),
}

export function testNamed(name: string): Builtin {
  return builtinNamed(TESTS, name) ?? fail(`Jinja2 has no test "${name}", and Ansible's tests are not available here.`)
}
