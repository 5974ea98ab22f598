import { SegmentedControl } from '@mantine/core'
import { Fragment, type ReactNode, useState } from 'react'
import { unfinishedIn } from '../../../shared/parameters.ts'
import { entriesOf, isMapping, keyText, lookUp, mappingOf, type Mapping, type Value } from '../../../shared/value.ts'
import type { ControlProps, ParameterControlProps } from './control.ts'
import classes from './controls.module.css'
import { ItemRows } from './item-rows.tsx'
import { JsonControl } from './json.tsx'
import { BooleanControl, NumberControl, TextControl } from './scalars.tsx'

interface Rule {
  match: 'string' | 'int' | 'float' | 'bool' | 'list' | 'dict'
  item?: string
  items?: Mapping
  required_items?: Value[]
  invisible_items?: Value[]
  default_item?: string
}

interface RuleProps extends ControlProps {
  rules: Mapping
  ruleName: Value
}

const BLANKS: Record<Rule['match'], Value> = { string: '', int: null, float: null, bool: false, list: [], dict: {} }

function ruleNamed(rules: Mapping, name: Value): Rule {
  return lookUp(rules, name) as unknown as Rule
}

/** Fields can show neither free keys nor a map that holds itself. */
function suitsFields(rules: Mapping): boolean {
  const isFinite = (name: Value, within: Value[]): boolean =>
    !within.includes(name) &&
    entriesOf(ruleNamed(rules, name).items ?? {}).every(([, member]) => isFinite(member, [...within, name]))
  return entriesOf(rules).every(([name]) => ruleNamed(rules, name).default_item === undefined && isFinite(name, []))
}

export function StructureControl({ parameter, ...props }: ParameterControlProps): ReactNode {
  const rules = parameter.yspec!
  const [view, setView] = useState('Fields')
  if (!suitsFields(rules)) return <JsonControl {...props} />
  const brokenJson = unfinishedIn(props.value) !== undefined
  const asJson = brokenJson || view === 'JSON'
  return (
    <div className={classes.stack}>
      <div>
        <SegmentedControl
          aria-label={`Editor of ${props.label}`}
          data={[{ label: 'Fields', value: 'Fields', disabled: brokenJson }, 'JSON']}
          value={asJson ? 'JSON' : 'Fields'}
          onChange={setView}
        />
      </div>
      {asJson ? <JsonControl {...props} /> : <RuleControl {...props} invalid={false} rules={rules} ruleName="root" />}
    </div>
  )
}

function RuleControl({ rules, ruleName, ...props }: RuleProps): ReactNode {
  const { match, item = null } = ruleNamed(rules, ruleName)
  if (match === 'string') return <TextControl {...props} />
  if (match === 'bool') return <BooleanControl {...props} />
  if (match === 'dict') return <DictControl {...props} rules={rules} ruleName={ruleName} />
  if (match !== 'list') return <NumberControl {...props} type={match === 'int' ? 'integer' : 'float'} />
  const { label, value, onChange, disabled } = props
  const blank = BLANKS[ruleNamed(rules, item).match]
  return (
    <ItemRows
      label={label}
      items={Array.isArray(value) ? value : []}
      blank={blank}
      disabled={disabled}
      onChange={onChange}
    >
      {(member, change, itemLabel) => (
        <RuleControl
          label={itemLabel}
          value={member}
          onChange={change}
          disabled={disabled}
          rules={rules}
          ruleName={item}
        />
      )}
    </ItemRows>
  )
}

function DictControl({ rules, ruleName, label, value, onChange, disabled }: RuleProps): ReactNode {
  const { items = {}, required_items: required = [], invisible_items: invisible = [] } = ruleNamed(rules, ruleName)
  const current = isMapping(value) ? value : {}

  function change(key: Value, next: Value): void {
    const leftOut = next === null || (next === '' && !required.includes(key))
    const entries = entriesOf(current)
    onChange(mappingOf(leftOut ? entries.filter(([other]) => other !== key) : [...entries, [key, next]]))
  }

  return (
    <div className={classes.dict}>
      {entriesOf(items)
        .filter(([key]) => !invisible.includes(key))
        .map(([key, memberRule]) => (
          <Fragment key={keyText(key)}>
            <span className="mono" data-required={required.includes(key) || undefined}>
              {keyText(key)}
            </span>
            <RuleControl
              label={`${keyText(key)} of ${label}`}
              value={lookUp(current, key) ?? null}
              onChange={(next) => change(key, next)}
              disabled={disabled}
              rules={rules}
              ruleName={memberRule}
            />
          </Fragment>
        ))}
    </div>
  )
}
